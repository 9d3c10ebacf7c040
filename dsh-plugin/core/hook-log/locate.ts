import { existsSync, readdirSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Homes } from '../paths/index.ts'
import { BridleError, t } from '../text/index.ts'

const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(\.zstd)?$/
const SQLITE_STORE = join('.segments', 'sessions.sqlite')

export const sessionStore = ({ dshHome }: Homes): string => join(dshHome, 'sessions')

export const isLogName = (name: string): boolean => LOG_NAME.test(name)

/** An upgrade leaves older generations in place, and a plain copy beside a compressed log is the stale one. */
function newestGeneration(names: string[]): string | undefined {
  const rank = (name: string): number => {
    const [, generation = 0, compressed] = LOG_NAME.exec(name)!
    return Number(generation) + (compressed ? 0.5 : 0)
  }
  return names.filter(isLogName).sort((a, b) => rank(b) - rank(a))[0]
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch {
    // It is a file, or was deleted a moment ago.
    return []
  }
}

/** The log of a session folder, or of each session in a project's folder or in the whole store. */
export function logsBelow(folder: string, depth = 2): string[] {
  const names = namesIn(folder)
  const log = newestGeneration(names)
  if (log) return [join(folder, log)]
  return depth ? names.flatMap((name) => logsBelow(join(folder, name), depth - 1)) : []
}

/** The folder of a session, found by name: DSH escapes an id's unusual characters as `~XXXX`. */
export function findSession(homes: Homes, id: string): string {
  const escape = (unit: string): string => `~${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`
  const name = id.replace(/[^\w.-]/g, escape)
  const store = sessionStore(homes)
  const folders = namesIn(store).map((project) => join(store, project, name))
  const found = folders.find((folder) => logsBelow(folder, 0).length)
  if (!found) throw new BridleError('no-log', t('There is no log for the session {0}.', id))
  return found
}

const usesSqlite = (store: string): boolean => existsSync(join(store, SQLITE_STORE))

const sqliteRefusal = (): BridleError =>
  new BridleError('sqlite-store', t("These sessions are in DSH's SQLite store, which Bridle cannot read."))

/** What to tell someone whose store holds sessions that no log file shows. */
export const storeNotice = (store: string): string | undefined =>
  usesSqlite(store) ? sqliteRefusal().message : undefined

/** The file itself, or the logs below the folder. */
export const logsAt = (path: string): string[] =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : logsBelow(path)

/** As `logsAt`, but it says why there is none. */
export function findLogs(path: string): string[] {
  if (!existsSync(path)) throw new BridleError('no-log', t('There is no file or folder at {0}.', path))
  if (basename(path) === basename(SQLITE_STORE)) throw sqliteRefusal()
  const logs = logsAt(path)
  if (logs.length) return logs
  throw usesSqlite(path) ? sqliteRefusal() : new BridleError('no-log', t('There is no session log in {0}.', path))
}

export function findLog(path: string): string {
  const logs = findLogs(path)
  if (logs.length === 1) return logs[0]!
  throw new BridleError('many-logs', t('{0} holds {1} sessions. Name the folder of one.', path, logs.length))
}
