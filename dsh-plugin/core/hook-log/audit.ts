// Runs today's guard over recorded calls. Nothing is executed, recorded or used up.
import { resolve } from 'node:path'
import type { Verdict } from '../guard/index.ts'
import type { Homes } from '../paths/index.ts'
import { maskSecrets } from '../secrets/index.ts'
import type { RecordedCall } from './calls.ts'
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

export const workspaceOf = ({ header }: Pick<Reading, 'header'>): string => {
  const cwd = header?.cwd ?? ''
  // A Windows path stays as it is, since the guard follows the workspace's own style.
  return /^[a-z]:[\\/]/i.test(cwd) ? cwd : resolve(cwd)
}

export async function judgeToday(call: RecordedCall, homes: Homes, workspace: string): Promise<Verdict> {
  const { judgeCall } = await import('../guard/index.ts')
  const verdict = await judgeCall({ tool: call.tool, arguments: call.arguments }, { homes, workspace })
  return { ...verdict, reason: verdict.reason && maskSecrets(verdict.reason) }
}

/** The first row of each call whose record is in the log. */
export function firstRowOfEachCall(entries: Entry[]): Entry[] {
  const seen = new Set<Entry['call']>()
  return entries.filter(({ call }) => call?.start && !seen.has(call) && seen.add(call))
}

export async function auditSession(reading: Reading, homes: Homes, workspace = workspaceOf(reading)): Promise<Audit> {
  const guarded = new Set(reading.entries.filter(({ row }) => row.source === 'bridle').map(({ call }) => call))
  const unseen = firstRowOfEachCall(reading.entries).filter(({ call }) => !guarded.has(call))
  const session = reading.title ?? reading.header?.id
  const findings: Entry[] = []
  const file = new LogFile(reading.file)
  try {
    for (const entry of unseen) {
      const { decision, rule, reason, dependsOnFiles } = await judgeToday(readCall(file, entry), homes, workspace)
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
