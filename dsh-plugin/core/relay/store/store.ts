// One synchronous transaction per operation. No lock is ever held across an await.
import { closeSync, openSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { ensurePrivateFolder } from '../../paths/index.ts'
import { t } from '../../text/index.ts'
import { backUp } from './backup.ts'
import { connect, type Connection, type Sql } from './connection.ts'
import { damaged, explainFailure, isBusy, stillLocked, tooNew, wasEmptied } from './failures.ts'
import { migrate, MIGRATIONS, schemaVersion } from './schema.ts'

const PATIENCE_MS = 30_000
const LONGEST_PAUSE_MS = 20
/** Windows cannot move an open file, and recovery needs to. */
const CLOSE_WHEN_IDLE_MS = 5000

export type Mode = 'read' | 'write'

export interface Store {
  file: string
  transact<T>(mode: Mode, work: (db: Sql) => T, signal?: AbortSignal): Promise<T>
  close(): void
}

function inTransaction<T>(db: Connection, mode: Mode, work: () => T): T {
  // EXCLUSIVE takes every lock now, so that COMMIT has none left to wait for.
  db.run(mode === 'write' ? 'BEGIN EXCLUSIVE' : 'BEGIN')
  try {
    const result = work()
    db.run('COMMIT')
    return result
  } finally {
    if (db.inTransaction()) db.run('ROLLBACK')
  }
}

export function openStore(root: string, { clock = Date.now, migrations = MIGRATIONS } = {}): Store {
  const file = join(root, 'relay.db')
  const identity = () => statSync(file, { bigint: true, throwIfNoEntry: false })?.ino
  let open: { db: Connection; identity?: bigint; ready?: true; idle: NodeJS.Timeout } | undefined
  let backedUpOn: string | undefined

  function close(): void {
    clearTimeout(open?.idle)
    open?.db.close()
    open = undefined
  }

  function knownVersion(db: Connection): number {
    const version = schemaVersion(db)
    if (version > migrations.length) throw tooNew(file, version)
    if (version === 0 && db.value('SELECT count(*) FROM sqlite_schema')) throw damaged(file, t('not a task queue'))
    return version
  }

  function prepare(db: Connection): void {
    const version = inTransaction(db, 'read', () => knownVersion(db))
    // Not WAL: the SQLite inside some hosts can lose WAL commits between processes.
    db.exec('PRAGMA journal_mode = PERSIST; PRAGMA journal_size_limit = 262144')
    db.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON')
    if (version < migrations.length) inTransaction(db, 'write', () => (knownVersion(db), migrate(db, migrations)))
  }

  /** Follows the path when the file is replaced. Reading a queue that does not exist creates nothing. */
  function connection(mode: Mode): Connection {
    if (wasEmptied(file)) throw damaged(file, t('the file is empty'))
    if (mode === 'write' && identity() === undefined)
      closeSync(openSync(join(ensurePrivateFolder(root), 'relay.db'), 'a', 0o600))
    const current = identity()
    if (open?.identity !== current) close()
    open ??= {
      db: connect(current === undefined ? ':memory:' : file),
      identity: current,
      idle: setTimeout(close, CLOSE_WHEN_IDLE_MS).unref(),
    }
    open.idle.refresh()
    if (!open.ready) prepare(open.db)
    open.ready = true
    return open.db
  }

  /** The write before it has succeeded, so a failed backup must not fail the operation. */
  function keepDailyBackup(db: Connection): void {
    const day = new Date(clock()).toISOString().slice(0, 10)
    try {
      if (backedUpOn !== day) backUp(db, file, day)
    } catch (error) {
      if (isBusy(error)) return
    }
    backedUpOn = day
  }

  function attempt<T>(mode: Mode, work: (db: Sql) => T): T {
    const db = connection(mode)
    // Another process may have upgraded the file since this one connected.
    const result = inTransaction(db, mode, () => (knownVersion(db), work(db)))
    if (mode === 'write') keepDailyBackup(db)
    return result
  }

  async function transact<T>(mode: Mode, work: (db: Sql) => T, signal?: AbortSignal): Promise<T> {
    const deadline = performance.now() + PATIENCE_MS
    for (let tries = 1; ; tries++) {
      try {
        return attempt(mode, work)
      } catch (error) {
        if (!isBusy(error)) throw explainFailure(error, file)
      }
      await sleep(Math.random() * Math.min(2 * tries, LONGEST_PAUSE_MS))
      if (signal?.aborted || performance.now() > deadline) throw stillLocked(file)
    }
  }

  return { file, transact, close }
}
