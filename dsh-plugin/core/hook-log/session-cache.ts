// Titles and counts need a whole log read. They are kept, so that an unchanged log is read once.
import { readFileSync } from 'node:fs'
import { bundleVersion } from '../paths/index.ts'
import type { Activity } from './format.ts'
import type { Header } from './rows.ts'
import type { Counts } from './summary.ts'

export interface Session extends Activity {
  folder: string
  file: string
  size: number
  header?: Header
  /** These arrive once the log has been read. */
  title?: string
  counts?: Counts
  unguardedCalls?: number
  /** Why the log cannot be read. */
  problem?: string
}

export function loadSessionCache(file: string): Session[] {
  try {
    const { version, sessions } = JSON.parse(readFileSync(file, 'utf8'))
    return version === bundleVersion() ? sessions : []
  } catch {
    return []
  }
}

export async function saveSessionCache(file: string, sessions: Session[]): Promise<void> {
  const { writeFile } = await import('atomically')
  const content = { version: bundleVersion(), sessions: sessions.filter(({ problem }) => !problem) }
  await writeFile(file, JSON.stringify(content), { fsync: false, mode: 0o600 })
}
