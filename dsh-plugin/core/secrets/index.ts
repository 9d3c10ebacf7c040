export { findSecrets, maskSecrets } from './detect.ts'
export { isKeyStore } from './key-store.ts'
export type { Secret } from './secret.ts'
