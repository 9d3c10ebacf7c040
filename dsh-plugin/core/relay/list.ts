import { t } from '../text/index.ts'
import { waitingRows } from './dependencies.ts'
import { PRIORITIES, STATUSES } from './format.ts'
import { checkChoice, checkCount, invalid } from './input.ts'
import { findRow, historyOf, neededRows, storedTags, toTask, type TaskRow, type Tx } from './rows.ts'
import type { Priority, Status, Task, TaskDetails } from './types.ts'
import { allOf, containsWords, inScope, type Condition, type Scope } from './where.ts'

export interface TaskFilter {
  scope?: Scope
  /** Without it, all but the deleted. */
  status?: Status
  blocked?: boolean
  priority?: Priority
  /** Any of these. */
  tags?: string[]
  /** Words that must all occur in the task's id, text, tags or holder, in any letter case. */
  search?: string
  /** Only the caller's own claims, or only those of others. */
  mine?: boolean
}

const ORDERS = {
  newest: 'tasks.createdAt DESC, tasks.seq DESC',
  urgent: 'tasks.rank, tasks.createdAt, tasks.seq',
  finished: 'tasks.doneAt DESC, tasks.seq DESC',
}

export interface TaskQuery extends TaskFilter {
  order?: keyof typeof ORDERS
  limit?: number
  offset?: number
}

export interface TaskPage {
  tasks: Task[]
  /** Matches in the scope, on all pages. */
  total: number
  /** Matches in other projects. */
  elsewhere: number
}

// Shelves come first, so SQLite reads only the head of each shelf that the filter allows.
const shelvedTasks = (index = 'tasks_by_shelf'): string =>
  `shelves CROSS JOIN tasks INDEXED BY ${index} USING (project, status, blocked, rank)`
const SEARCHED = ['title', 'description', 'tags', 'result', 'id', 'claimedBy']
const MOST_TAGS = 100

function shelfConditions({ status, blocked, priority }: TaskFilter): Condition[] {
  checkChoice(status, [...STATUSES, 'deleted'])
  checkChoice(priority, PRIORITIES)
  const conditions: Condition[] = [status ? ['status = ?', status] : ["status != 'deleted'"]]
  if (blocked !== undefined) conditions.push(['blocked = ?', Number(blocked)])
  if (priority) conditions.push(['rank = ?', PRIORITIES.indexOf(priority)])
  return conditions
}

function taskConditions({ caller }: Tx, { tags = [], search = '', mine }: TaskFilter): Condition[] {
  const conditions = containsWords(SEARCHED, search)
  if (tags.length > MOST_TAGS) throw invalid(t('A filter may have at most {0} tags.', MOST_TAGS))
  if (tags.length)
    conditions.push([`(${tags.map(() => 'instr(tags, ?)').join(' OR ')})`, ...tags.map((tag) => storedTags([tag]))])
  if (mine !== undefined) conditions.push(['(claimedBy IS ?) = ?', caller.name, Number(mine)])
  return conditions
}

export function countTasks(tx: Tx, filter: TaskFilter): Omit<TaskPage, 'tasks'> {
  const ofTasks = taskConditions(tx, filter)
  const [where, ...values] = allOf([...shelfConditions(filter), ...ofTasks])
  const [within, ...projects] = inScope(tx.caller, filter.scope)
  // Reading most of the table is faster in its own order than shelf by shelf.
  const scanned = filter.status ? shelvedTasks() : 'tasks NOT INDEXED'
  const [size, from] = ofTasks.length ? ['1', scanned] : ['size', 'shelves']
  const { total, everywhere } = tx.db.get<{ total: number; everywhere: number }>(
    `SELECT total(${size}) FILTER (WHERE ${within}) AS total, total(${size}) AS everywhere FROM ${from} WHERE ${where}`,
    ...projects,
    ...values,
  )!
  return { total, elsewhere: everywhere - total }
}

export function listTasks(tx: Tx, query: TaskQuery = {}): TaskPage {
  const { limit = 20, offset = 0, order = 'newest' } = query
  checkCount('limit', limit)
  checkCount('offset', offset)
  const counts = countTasks(tx, query)
  if (offset >= counts.total) return { tasks: [], ...counts }
  const [where, ...values] = allOf([
    inScope(tx.caller, query.scope),
    ...shelfConditions(query),
    ...taskConditions(tx, query),
  ])
  const from =
    order === 'finished' ? `${shelvedTasks('tasks_by_finish')} WHERE doneAt IS NOT NULL AND` : `${shelvedTasks()} WHERE`
  const rows = tx.db.all<TaskRow>(
    `SELECT * FROM tasks WHERE seq IN (
      SELECT seq FROM ${from} ${where} ORDER BY ${ORDERS[order]} LIMIT ? OFFSET ?
    ) ORDER BY ${ORDERS[order]}`,
    ...values,
    limit,
    offset,
  )
  return { tasks: rows.map((row) => toTask(tx, row)), ...counts }
}

/** Tasks that can be claimed now: the ready ones, and those whose claim is stale. */
export function countReady(tx: Tx, scope: Scope): number {
  const [within, ...projects] = inScope(tx.caller, scope)
  const stale = tx.db.value<number>(
    `SELECT count(*) FROM tasks INDEXED BY tasks_by_lease WHERE ${within} AND leaseEndsAt <= ? AND NOT blocked`,
    ...projects,
    tx.now,
  )
  return stale + countTasks(tx, { scope, status: 'open', blocked: false }).total
}

/** When the next claim will go stale, which changes what is shown without any write. */
export const nextLeaseEnd = ({ db, now }: Tx): number | null =>
  db.value('SELECT min(leaseEndsAt) FROM tasks WHERE leaseEndsAt > ?', now)

export const knownProjects = ({ db }: Tx): string[] =>
  db
    .all<{ project: string }>("SELECT DISTINCT project FROM shelves WHERE size > 0 AND project != ''")
    .map(({ project }) => project)

export function taskDetails(tx: Tx, id: string): TaskDetails {
  const row = findRow(tx, id)
  return {
    task: toTask(tx, row),
    history: historyOf(tx, row.seq),
    dependencies: neededRows(tx, row.seq).map((needed) => toTask(tx, needed)),
    dependents: waitingRows(tx, row.seq).map((waiting) => toTask(tx, waiting)),
  }
}
