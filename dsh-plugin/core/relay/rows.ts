// How tasks and their history are read from and written to their tables.
import { BridleError, t } from '../text/index.ts'
import { PRIORITIES } from './format.ts'
import type { Sql, Value } from './store/connection.ts'
import type { Caller, Change, HistoryEntry, Status, Task } from './types.ts'

/** One operation's transaction. */
export interface Tx {
  db: Sql
  caller: Caller
  now: number
}

export interface TaskRow {
  seq: number
  id: string
  project: string
  status: Status
  blocked: number
  rank: number
  createdAt: number
  sourceSession: string
  claimedBy: string | null
  claimedAt: number | null
  lineage: string | null
  leaseEndsAt: number | null
  ticket: string | null
  doneAt: number | null
  tags: string
  link: string | null
  title: string
  description: string
  result: string | null
}

export const isoTime = (time: number): string => new Date(time).toISOString()
const optionalTime = (time: number | null): string | null => (time === null ? null : isoTime(time))

export const storedTags = (tags: string[]): string =>
  ['', ...tags.map((tag) => tag.replaceAll('\n', ' ')), ''].join('\n')

export const refused = (message: string): BridleError => new BridleError('refused', message)

export const isStale = ({ now }: Tx, row: TaskRow): boolean => row.leaseEndsAt !== null && row.leaseEndsAt <= now

export function findRow({ db }: Tx, id: string): TaskRow {
  const row = db.get<TaskRow>('SELECT * FROM tasks WHERE id = ?', id.trim())
  if (!row) throw new BridleError('not-found', t('There is no task {0}.', id.slice(0, 100)))
  return row
}

export const neededRows = ({ db }: Tx, seq: number): TaskRow[] =>
  db.all('SELECT tasks.* FROM dependencies JOIN tasks ON seq = needs WHERE task = ? ORDER BY needs', seq)

export function toTask(tx: Tx, row: TaskRow): Task {
  const needed = neededRows(tx, row.seq)
  return {
    id: row.id,
    title: row.title,
    description: row.description,
    priority: PRIORITIES[row.rank]!,
    status: row.status,
    tags: row.tags.split('\n').slice(1, -1),
    sourceSession: row.sourceSession,
    createdAt: isoTime(row.createdAt),
    claimedBy: row.claimedBy,
    claimedAt: optionalTime(row.claimedAt),
    doneAt: optionalTime(row.doneAt),
    result: row.result,
    project: row.project || null,
    dependsOn: needed.map(({ id }) => id),
    waitingFor: needed.filter(({ doneAt }) => doneAt === null).map(({ id }) => id),
    leaseEndsAt: optionalTime(row.leaseEndsAt),
    stale: isStale(tx, row),
    claimedByAgent: row.lineage !== null,
    link: row.link === null ? null : JSON.parse(row.link),
  }
}

function record({ db, caller, now }: Tx, seq: number, change: Change): void {
  const step = db.value<number>('SELECT coalesce(max(step), 0) + 1 FROM history WHERE task = ?', seq)
  db.run('INSERT INTO history VALUES (?, ?, ?, ?, ?)', seq, step, now, caller.name, JSON.stringify(change))
}

export const historyOf = ({ db }: Tx, seq: number): HistoryEntry[] =>
  db
    .all<{ at: number; actor: string; change: string }>('SELECT * FROM history WHERE task = ? ORDER BY step', seq)
    .map(({ at, actor, change }) => ({ at: isoTime(at), by: actor, ...JSON.parse(change) }))

// The two ways to write a task. Each takes the change, so that none can miss the history.

export function insertRow(tx: Tx, columns: Partial<TaskRow>, change: Change): number {
  const names = Object.keys(columns)
  tx.db.run(`INSERT INTO tasks (${names.join()}) VALUES (${names.map(() => '?').join()})`, ...Object.values(columns))
  const seq = tx.db.value<number>('SELECT last_insert_rowid()')
  record(tx, seq, change)
  return seq
}

export function updateRow(tx: Tx, row: TaskRow, columns: Partial<TaskRow>, change: Change): Task {
  const assignments = Object.keys(columns).map((name) => `${name} = ?`)
  const values: Value[] = Object.values(columns)
  if (values.length) tx.db.run(`UPDATE tasks SET ${assignments.join()} WHERE seq = ?`, ...values, row.seq)
  record(tx, row.seq, change)
  return toTask(tx, findRow(tx, row.id))
}
