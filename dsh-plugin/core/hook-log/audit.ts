// Runs today's guard over recorded calls. Nothing is executed, recorded or used up.
import { homedir } from 'node:os'
import { resolve } from 'node:path'
import type { GuardContext, ToolCall, Verdict } from '../guard/index.ts'
import { platformOf, type Homes } from '../paths/index.ts'
import { readCall } from './details.ts'
import { LogFile } from './log-file.ts'
import type { Reading } from './reader.ts'
import type { Entry } from './rows.ts'

export interface Audit {
  /** The calls that our guard did not see at the time. */
  judged: number
  /** Those of them that it would deny or ask about, oldest first. */
  findings: Entry[]
}

/** Loaded on demand: reading a log needs none of it. */
const loadGuard = (): Promise<typeof import('../guard/index.ts')> => import('../guard/index.ts')

/** A Windows path stays as it is, since the guard follows the workspace's own style. */
export function workspaceOf({ header }: Pick<Reading, 'header'>): string {
  const cwd = header?.cwd ?? homedir()
  return platformOf(cwd) === 'win32' ? cwd : resolve(cwd)
}

export const judgeToday = async (call: ToolCall, context: GuardContext): Promise<Verdict> =>
  (await loadGuard()).judgeCall(call, context)

/** The first row of each call whose record is in the log. */
export function firstRowOfEachCall(entries: Entry[]): Entry[] {
  const seen = new Set<Entry['call']>()
  return entries.filter(({ call }) => call?.start && !seen.has(call) && seen.add(call))
}

/** Those of the calls that the guard judges. It leaves no record of the others, such as reads. */
async function gatedCalls(entries: Entry[]): Promise<Entry[]> {
  const calls = firstRowOfEachCall(entries)
  if (!calls.length) return []
  const { isGated } = await loadGuard()
  return calls.filter(({ row }) => isGated(row.tool ?? ''))
}

/** How many commands and edits a session made, if no PreToolUse hook saw any of its calls. */
export async function countUnguarded(entries: Entry[]): Promise<number> {
  if (entries.some(({ row }) => row.point === 'PreToolUse')) return 0
  // The hooks of a call that has no outcome may not have been written yet.
  return (await gatedCalls(entries.filter(({ row }) => row.outcome))).length
}

export async function auditSession(reading: Reading, homes: Homes): Promise<Audit> {
  const guarded = new Set(reading.entries.filter(({ row }) => row.source === 'bridle').map(({ call }) => call))
  const unseen = await gatedCalls(reading.entries.filter(({ call }) => !guarded.has(call)))
  const workspace = workspaceOf(reading)
  const session = reading.title ?? reading.header?.id
  const findings: Entry[] = []
  const file = new LogFile(reading.file)
  try {
    for (const entry of unseen) {
      const context = { homes, workspace, directory: entry.call?.directory }
      const { decision, rule, reason, dependsOnFiles } = await judgeToday(readCall(file, entry), context)
      if (decision === 'allow') continue
      const { id, time, turn, tool, callId, target, path, nested, outcome, unverified } = entry.row
      const then = { id, time, turn, session, tool, callId, target, path, nested, outcome, unverified }
      const today = { decision, hook: rule ?? undefined, reason: reason ?? undefined, dependsOnFiles }
      const row = { ...then, kind: 'hook' as const, point: 'PreToolUse', source: 'bridle', ...today }
      findings.push({ row, own: [], call: entry.call })
    }
  } finally {
    file.close()
  }
  return { judged: unseen.length, findings }
}
