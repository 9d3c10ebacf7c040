import { t } from '../text/index.ts'
import { invalid } from './input.ts'
import { findRow, type TaskRow, type Tx } from './rows.ts'

// A task that was deleted after it was finished still counts as done.
const UPDATE_BLOCKED = `UPDATE tasks SET blocked = EXISTS (
  SELECT 1 FROM dependencies JOIN tasks AS needed ON needed.seq = needs WHERE task = tasks.seq AND needed.doneAt IS NULL
)`

/** The task, and all that wait for it directly or through others. */
const downstream = ({ db }: Tx, seq: number): Set<number> =>
  new Set(
    db
      .all<{ seq: number }>(
        `WITH RECURSIVE later (seq) AS (SELECT ? UNION SELECT task FROM dependencies JOIN later ON needs = later.seq)
        SELECT seq FROM later`,
        seq,
      )
      .map((row) => row.seq),
  )

/** Replaces what a task depends on. A deleted task may stay among them, but cannot be added. */
export function setDependencies(tx: Tx, seq: number, ids: string[], kept: string[] = []): void {
  const later = downstream(tx, seq)
  tx.db.run('DELETE FROM dependencies WHERE task = ?', seq)
  for (const id of ids) {
    const needed = findRow(tx, id)
    if (needed.status === 'deleted' && !kept.includes(id)) throw invalid(t('Task {0} was deleted.', id))
    if (later.has(needed.seq)) throw invalid(t('Depending on {0} would make a cycle.', id))
    tx.db.run('INSERT OR IGNORE INTO dependencies VALUES (?, ?)', seq, needed.seq)
  }
  tx.db.run(`${UPDATE_BLOCKED} WHERE seq = ?`, seq)
}

/** Call it after a task became done, or stopped being so. */
export function updateDependents({ db }: Tx, seq: number): void {
  db.run(`${UPDATE_BLOCKED} WHERE seq IN (SELECT task FROM dependencies WHERE needs = ?)`, seq)
}

export const waitingRows = ({ db }: Tx, seq: number): TaskRow[] =>
  db.all(
    `SELECT tasks.* FROM dependencies CROSS JOIN tasks ON seq = task
    WHERE needs = ? AND status IN ('open', 'claimed') ORDER BY task LIMIT 100`,
    seq,
  )
