export { installBundle } from './install.ts'
