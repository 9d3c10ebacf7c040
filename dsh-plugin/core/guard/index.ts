export { judgeCall, type GuardContext, type ToolCall, type Verdict } from './judge.ts'
