import { randomUUID } from 'node:crypto'
import { BridleError, t } from '../text/index.ts'
import { updateDependents, waitingRows } from './dependencies.ts'
import { deleteTask } from './edits.ts'
import { actsForHolder, claimColumns, UNCLAIMED, wasOffered, wrongState } from './holders.ts'
import { checkText } from './input.ts'
import { countReady } from './list.ts'
import { findRow, historyOf, isStale, neededRows, refused, updateRow, type TaskRow, type Tx } from './rows.ts'
import type { Change, HistoryEntry, Task } from './types.ts'

function take(tx: Tx, row: TaskRow): Task {
  const change: Change =
    row.status === 'open'
      ? { action: 'claimed' }
      : { action: isStale(tx, row) ? 'took-stale' : 'took-offered', from: row.claimedBy! }
  return updateRow(tx, row, { status: 'claimed', ...claimColumns(tx) }, change)
}

function refuseIfBlocked(tx: Tx, row: TaskRow): void {
  if (!row.blocked) return
  const waiting = neededRows(tx, row.seq)
    .filter(({ doneAt }) => doneAt === null)
    .map(({ id, status }) => (status === 'deleted' ? t('{0} (deleted)', id) : id))
  throw refused(t('Task {0} is blocked until these are done: {1}.', row.id, waiting.join(', ')))
}

/** Even the holder's own family is refused a live claim, so that no two of them are ever told they won. */
export function claimTask(tx: Tx, id: string): Task {
  const row = findRow(tx, id)
  if (row.status !== 'open' && !isStale(tx, row) && !wasOffered(tx.caller, row)) {
    const ours = row.status === 'claimed' && actsForHolder(tx.caller, row)
    throw wrongState(row, ...(ours ? [t('You can finish or release it without claiming it again.')] : []))
  }
  refuseIfBlocked(tx, row)
  return take(tx, row)
}

/** Takes the most urgent, oldest task of the caller's own project that is ready or has a stale claim. */
export function claimNext(tx: Tx): Task {
  const { db, now } = tx
  const project = tx.caller.project ?? ''
  const first = (condition: string, ...values: number[]) =>
    db.get<TaskRow>(
      `SELECT * FROM tasks INDEXED BY tasks_by_shelf WHERE project = ? AND blocked = 0 AND ${condition}
      ORDER BY rank, createdAt, seq LIMIT 1`,
      project,
      ...values,
    )
  // Asking the lease index first spares a walk through every live claim.
  const anyStale = db.get('SELECT 1 FROM tasks WHERE project = ? AND leaseEndsAt <= ? LIMIT 1', project, now)
  const [best] = [
    first("status = 'open'"),
    anyStale ? first("status = 'claimed' AND leaseEndsAt <= ?", now) : undefined,
  ]
    .filter((row) => row !== undefined)
    .sort((a, b) => a.rank - b.rank || a.createdAt - b.createdAt || a.seq - b.seq)
  if (best) return take(tx, best)

  const unscoped = project && countReady(tx, [null])
  const hint = unscoped ? ` ${t('Ready tasks without a project, which can be claimed by id: {0}.', unscoped)}` : ''
  throw new BridleError('nothing-ready', t('No task is ready in this project.') + hint)
}

/** How the caller, or a session above it, lost its last claim; undefined if nobody took that claim away. */
function lostClaim(tx: Tx, row: TaskRow): HistoryEntry | undefined {
  const ours = [tx.caller.name, ...(tx.caller.agent?.ancestors ?? [])]
  for (const entry of historyOf(tx, row.seq).reverse()) {
    if (['claimed', 'took-stale', 'took-offered'].includes(entry.action) && ours.includes(entry.by)) return undefined
    if ('from' in entry && ours.includes(entry.from)) return entry
  }
}

/** A refusal is returned and not thrown, since the transaction must commit to keep the refused result. */
export function finishTask(tx: Tx, id: string, result: string): Task | BridleError {
  checkText('result', result)
  const row = findRow(tx, id)
  const holds = row.status === 'claimed' && actsForHolder(tx.caller, row)
  const lost = holds ? undefined : lostClaim(tx, row)
  if (holds || (row.status === 'open' && lost?.action !== 'force-released')) {
    const holder = holds && !wasOffered(tx.caller, row) ? {} : claimColumns(tx)
    const columns = { ...holder, status: 'done', doneAt: tx.now, result, leaseEndsAt: null, ticket: null } as const
    const task = updateRow(tx, row, columns, { action: 'finished', result })
    updateDependents(tx, row.seq)
    return task
  }

  updateRow(tx, row, {}, { action: 'result-refused', result })
  const reasons = [
    ...(lost?.action === 'took-stale' ? [t('Your claim went stale, and {0} took it over.', lost.by)] : []),
    ...(lost?.action === 'force-released' ? [t('{0} ended your claim.', lost.by)] : []),
    ...(isStale(tx, row) ? [t('That claim is stale, so you can claim the task and then finish it.')] : []),
  ]
  return wrongState(row, ...reasons, t("Your result was not applied, but it is kept in the task's history."))
}

/** `forceFrom` names the holder whose claim a person chose to end; anyone else's is left alone. */
export function releaseTask(tx: Tx, id: string, forceFrom?: string): Task {
  const row = findRow(tx, id)
  const own = actsForHolder(tx.caller, row)
  const forced = !tx.caller.agent && forceFrom === row.claimedBy
  if (row.status !== 'claimed' || !(own || forced)) throw wrongState(row)
  const change: Change = own ? { action: 'released' } : { action: 'force-released', from: row.claimedBy! }
  return updateRow(tx, row, { status: 'open', ...UNCLAIMED }, change)
}

/** Releases a claim or deletes an open task. `leftBlocked` names the tasks that now wait for a deleted one. */
export function cancelTask(tx: Tx, id: string): Task & { leftBlocked?: string[] } {
  const row = findRow(tx, id)
  if (row.status !== 'open') return releaseTask(tx, id)
  const leftBlocked = waitingRows(tx, row.seq).map((waiting) => waiting.id)
  return { ...deleteTask(tx, id), ...(leftBlocked.length > 0 && { leftBlocked }) }
}

/**
 * Claims the task for a person if need be, and returns a ticket with which one agent can take that claim.
 * The task is never open in between, and stays the person's if the agent does not start.
 */
export function offerTask(tx: Tx, id: string): string {
  const row = findRow(tx, id)
  if (row.status !== 'claimed' || !actsForHolder(tx.caller, row)) claimTask(tx, id)
  refuseIfBlocked(tx, row)
  const ticket = randomUUID()
  updateRow(tx, row, { ticket }, { action: 'offered' })
  return ticket
}

/** The leases that the calling agent keeps alive: its own, and those it may finish. */
export function leasedRows({ db, caller }: Tx): TaskRow[] {
  const outermost = caller.agent?.ancestors[0] ?? caller.name
  return db
    .all<TaskRow>(
      'SELECT * FROM tasks INDEXED BY tasks_by_lease WHERE leaseEndsAt IS NOT NULL AND instr(lineage, ?)',
      JSON.stringify(outermost),
    )
    .filter((row) => actsForHolder(caller, row))
}

export function renewLeases(tx: Tx): void {
  for (const { seq } of leasedRows(tx))
    tx.db.run('UPDATE tasks SET leaseEndsAt = ? WHERE seq = ?', tx.now + tx.caller.agent!.leaseMs, seq)
}
