const KEY_STORE = /(^|[\\/])(\.env(\.[^\\/]+)?|[^\\/]*\.(pem|key)|credentials\.[^\\/]+)$/i
const TEMPLATE = /\.(example|sample|template|dist)(\.|$)/i

/** Whether a file is meant to hold credentials. Templates are not: they get committed. */
export const isKeyStore = (path: string): boolean => KEY_STORE.test(path) && !TEMPLATE.test(path)
