export { simpleCommands } from './bash.ts'
