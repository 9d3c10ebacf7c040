// Unit tests run the built command line and workers too.
export { packageOnce as setup } from './package-once.ts'
