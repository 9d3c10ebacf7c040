// Pure text helpers. Browser code imports this folder too, so nothing here may need Node.
export { decodeText } from './decode.ts'
export { BridleError, errorCode, errorMessage } from './errors.ts'
export { formatAge, formatBytes } from './format.ts'
export { language, t, useTranslations } from './translate.ts'
