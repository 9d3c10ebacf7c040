import { isDenial } from './format.ts'
import type { Entry, Row, Warning } from './rows.ts'

/** DSH's bridges run a program, and leave out the exit code when it timed out or never started. */
const RUNS_A_PROGRAM = /^(claude-code|codex):/

function warningFor(row: Row, callStopped: boolean): Warning | undefined {
  if (row.decision === undefined) return 'no-result'
  if (isDenial(row)) return row.point === 'PreToolUse' && row.outcome === 'ok' ? 'ignored' : undefined
  if (callStopped || row.decision === 'ask' || row.source === 'bridle') return undefined
  if (row.exitCode === undefined ? RUNS_A_PROGRAM.test(row.handlerId ?? '') : row.exitCode !== 0) return 'failed'
  return row.reason ? 'complained' : undefined
}

const stopsCall = (row: Row): boolean =>
  row.outcome !== 'ok' &&
  ((row.point === 'PreToolUse' && isDenial(row)) || (row.approval !== undefined && row.approval !== 'allowed-once'))

/** Marks the hooks of one step that failed where nobody would notice. Only in a step that is `over` is a missing result known to be missing. */
export function flagSilentFailures(entries: Entry[], over: boolean): void {
  const stopped = entries.filter(({ row, call }) => call && stopsCall(row)).map(({ call }) => call)
  const stoppedCalls = new Set(stopped)
  for (const { row, call } of entries) {
    const warning = row.kind === 'hook' && warningFor(row, stoppedCalls.has(call))
    if (warning && (over || warning !== 'no-result')) row.warning = warning
  }
}
