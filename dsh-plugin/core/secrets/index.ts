export { findSecrets, maskSecrets, type Secret } from './detect.ts'
export { isKeyStore } from './key-store.ts'
