// The worker's side of the Sessions view. Headers are listed at once; titles and counts follow, newest first.
import { existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { setImmediate as pause } from 'node:timers/promises'
import { errorMessage } from '../text/index.ts'
import { countUnguarded } from './audit.ts'
import { coalesce, followLog } from './follow.ts'
import { LIVE_MS } from './format.ts'
import { logsBelow, storeNotice } from './locate.ts'
import { readHeader } from './log-file.ts'
import { LogReader, type Reading } from './reader.ts'
import { inScope, type Scope } from './scope.ts'
import { loadSessionCache, saveSessionCache, type Session } from './session-cache.ts'
import { countRows } from './summary.ts'
import { loadDecoder } from './zstd.ts'

export interface SessionsJob {
  store: string
  scope: Scope
  cacheFile: string
}

export interface SessionsEvent {
  changed: Session[]
  removed: string[]
  /** DSH wrote to them just now. */
  live: boolean
}

export interface SessionsService {
  /** Newest first. */
  list(): Promise<{ sessions: Session[]; notice?: string }>
  /** Takes note of a log or folder that the editor's watcher saw change. */
  touch(path: string): Promise<void>
}

const MAX_FOLLOWED = 16
const BATCH_MS = 100

async function digest({ entries, ...state }: Reading): Promise<Partial<Session>> {
  return { ...state, counts: countRows(entries), unguardedCalls: await countUnguarded(entries) }
}

export function serveSessions(
  { store, scope, cacheFile }: SessionsJob,
  emit: (event: SessionsEvent) => void,
  onError: (error: unknown) => void,
): SessionsService {
  const known = new Map(loadSessionCache(cacheFile).map((session) => [session.folder, session]))
  const followed = new Map<string, () => void>()
  const wanted = ({ header }: Session): boolean => inScope(header, scope)

  function describe(file: string): Session[] {
    const stats = statSync(file, { throwIfNoEntry: false })
    if (!stats) return []
    const session: Session = { folder: dirname(file), file, size: stats.size, modifiedAt: stats.mtimeMs }
    const old = known.get(session.folder)
    const unchanged = old?.file === file && old.size === session.size && old.modifiedAt === session.modifiedAt
    if (old && (unchanged || followed.has(session.folder))) return [old]
    try {
      session.header = readHeader(file)
    } catch (error) {
      session.problem = errorMessage(error)
    }
    known.set(session.folder, session)
    return [session]
  }

  /** Replaces a session by what its log says, unless it was deleted meanwhile. */
  function update(session: Session, facts: Partial<Session>): Session[] {
    const read = { ...session, problem: undefined, ...facts }
    if (!known.has(read.folder)) return []
    known.set(read.folder, read)
    return [read]
  }

  const newestFirst = (): Session[] => [...known.values()].filter(wanted).sort((a, b) => b.modifiedAt - a.modifiedAt)

  const digestAll = coalesce(async () => {
    let changed: Session[] = []
    let sentAt = performance.now()
    for (const session of newestFirst().filter(({ counts, problem }) => !counts && !problem)) {
      await pause()
      const facts = await new LogReader(session.file).read().then(digest, (error) => ({ problem: errorMessage(error) }))
      if (known.get(session.folder) === session) changed.push(...update(session, facts))
      if (performance.now() - sentAt < BATCH_MS) continue
      sendDigests(changed)
      changed = []
      sentAt = performance.now()
    }
    sendDigests(changed)
    await saveSessionCache(cacheFile, [...known.values()])
  }, onError)

  /** A session may have been written to or deleted while it waited in the batch. */
  function sendDigests(batch: Session[]): void {
    const changed = batch.filter((session) => known.get(session.folder) === session)
    if (changed.length) emit({ changed, removed: [], live: false })
  }

  function unfollow(folder: string): void {
    followed.get(folder)?.()
    followed.delete(folder)
  }

  function follow(session: Session): void {
    const { folder } = session
    if (followed.size >= MAX_FOLLOWED) {
      const idleSince = (other: string): number => known.get(other)?.modifiedAt ?? 0
      unfollow([...followed.keys()].sort((a, b) => idleSince(a) - idleSince(b))[0]!)
    }
    const stop = followLog(folder, {
      onReading: async (reading) => emit({ changed: update(session, await digest(reading)), removed: [], live: true }),
      onError(error) {
        unfollow(folder)
        forgetDeleted(folder)
        emit({ changed: update(session, { problem: errorMessage(error) }), removed: [], live: false })
      },
    })
    followed.set(folder, stop)
  }

  function forget({ folder }: Session): void {
    unfollow(folder)
    known.delete(folder)
  }

  function forgetDeleted(path: string): void {
    const gone = [...known.values()].filter(({ folder, file }) => folder.startsWith(path) && !existsSync(file))
    gone.forEach(forget)
    if (gone.length) emit({ changed: [], removed: gone.map(({ folder }) => folder), live: false })
  }

  return {
    async list() {
      await loadDecoder()
      const found = new Set(logsBelow(store).flatMap(describe))
      for (const session of known.values()) if (!found.has(session)) forget(session)
      digestAll()
      return { sessions: newestFirst(), notice: storeNotice(store) }
    },
    async touch(path) {
      await loadDecoder()
      const folder = /\.jsonl(\.zstd)?$/.test(path) ? dirname(path) : path
      if (followed.has(folder)) return
      const unread = logsBelow(folder)
        .flatMap(describe)
        .filter((session) => wanted(session) && !session.counts && !followed.has(session.folder))
      // Old logs appear too, as when a backup is restored.
      const active = unread.filter(({ modifiedAt }) => Date.now() - modifiedAt < LIVE_MS).slice(0, MAX_FOLLOWED)
      active.forEach(follow)
      if (unread.length > active.length) digestAll()
      forgetDeleted(folder)
    },
  }
}
