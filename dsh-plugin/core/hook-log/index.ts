export { listLogs, readHookRows, type HookRow } from './read.ts'
