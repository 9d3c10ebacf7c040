import { closeSync, constants, openSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { ensurePrivateFolder, findProjectRoot, type Homes } from '../paths/index.ts'

export interface NotedSession {
  id: string
  cwd?: string
  parentSession?: string
}

const EVENTS = { compaction: 'compacted', sessions: 'ended' }

// A pipe in the file's place must not block DSH, nor a link lead the note into a session's log.
const { O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_WRONLY } = constants
const APPEND_ONLY = O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK

/**
 * Adds one line to today's notes, in a single write so that processes do not interleave.
 * DSH takes every folder in sessions/ for a project: a subfolder or a .jsonl file here would break its session list.
 */
export function appendMemoryNote(
  homes: Homes,
  kind: keyof typeof EVENTS,
  session: NotedSession,
  now = new Date(),
): void {
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString()
  const project = session.cwd && (findProjectRoot(session.cwd) ?? session.cwd)
  const parent = session.parentSession ? ` (from ${session.parentSession})` : ''
  const line = `- ${local.slice(11, 19)} session ${session.id}${parent} ${EVENTS[kind]} in ${project ?? 'no project'}`

  const folder = ensurePrivateFolder(join(homes.dshHome, 'sessions', 'memory'))
  const descriptor = openSync(join(folder, `${local.slice(0, 10)}-${kind}.md`), APPEND_ONLY, 0o600)
  try {
    writeSync(descriptor, `${line.replace(/\p{Cc}/gu, ' ')}\n`)
  } finally {
    closeSync(descriptor)
  }
}
