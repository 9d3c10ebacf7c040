import { isDeepStrictEqual } from 'node:util'
import { t } from '../text/index.ts'
import { setDependencies, updateDependents } from './dependencies.ts'
import { PRIORITIES } from './format.ts'
import { actsForHolder, UNCLAIMED, wrongState } from './holders.ts'
import { checkFields } from './input.ts'
import { findRow, insertRow, refused, storedTags, toTask, updateRow, type TaskRow, type Tx } from './rows.ts'
import type { SourceLink, Task, TaskFields } from './types.ts'

export type NewTask = Pick<TaskFields, 'title'> & Partial<Omit<TaskFields, 'project'>> & { link?: SourceLink }

export function fieldColumns(fields: Omit<TaskFields, 'dependsOn'>): Partial<TaskRow> {
  return {
    title: fields.title,
    description: fields.description,
    rank: PRIORITIES.indexOf(fields.priority),
    tags: storedTags(fields.tags),
    project: fields.project ?? '',
  }
}

/** Ids go on counting from an imported queue's counter. */
export const lastCounter = ({ db }: Tx): number =>
  db.value('SELECT max(coalesce((SELECT max(seq) FROM tasks), 0), coalesce((SELECT max(counter) FROM imports), 0))')

export function pushTask(tx: Tx, input: NewTask): Task {
  checkFields(input)
  const { title, description = '', priority = 'normal', tags = [], dependsOn = [], link } = input
  const seq = lastCounter(tx) + 1
  const id = `T${tx.now}-${seq}`
  const columns: Partial<TaskRow> = {
    ...fieldColumns({ title, description, priority, tags, project: tx.caller.project }),
    seq,
    id,
    status: 'open',
    createdAt: tx.now,
    sourceSession: tx.caller.name,
    link: link ? JSON.stringify(link) : null,
  }
  insertRow(tx, columns, { action: 'created' })
  if (dependsOn.length) setDependencies(tx, seq, dependsOn)
  return toTask(tx, findRow(tx, id))
}

/** Only the given fields change, so two people who edit different ones lose nothing. */
export function editTask(tx: Tx, id: string, fields: Partial<TaskFields>): Task {
  const row = findRow(tx, id)
  if (row.status === 'deleted') throw wrongState(row)
  const task = toTask(tx, row)
  const changed = (Object.keys(fields) as (keyof TaskFields)[]).filter(
    (field) => fields[field] !== undefined && !isDeepStrictEqual(fields[field], task[field]),
  )
  if (!changed.length) return task
  const pick = (from: Partial<TaskFields>): Partial<TaskFields> =>
    Object.fromEntries(changed.map((field) => [field, from[field]]))
  const after = pick(fields)
  checkFields(after)
  if (after.dependsOn) setDependencies(tx, row.seq, after.dependsOn, task.dependsOn)
  return updateRow(tx, row, fieldColumns({ ...task, ...after }), { action: 'edited', before: pick(task), after })
}

/** The row stays: for undo, for its history, and so that a later import does not bring the task back. */
export function deleteTask(tx: Tx, id: string): Task {
  const row = findRow(tx, id)
  const claimed = row.status === 'claimed'
  if (row.status === 'deleted' || (claimed && !actsForHolder(tx.caller, row))) throw wrongState(row)
  return updateRow(tx, row, { status: 'deleted', ...(claimed && UNCLAIMED) }, { action: 'deleted' })
}

export function restoreTask(tx: Tx, id: string): Task {
  const row = findRow(tx, id)
  if (row.status !== 'deleted') throw refused(t('Task {0} is not deleted.', row.id))
  return updateRow(tx, row, { status: row.doneAt === null ? 'open' : 'done' }, { action: 'restored' })
}

export function reopenTask(tx: Tx, id: string): Task {
  const row = findRow(tx, id)
  if (row.status !== 'done') throw wrongState(row)
  const task = updateRow(tx, row, { status: 'open', ...UNCLAIMED, doneAt: null, result: null }, { action: 'reopened' })
  updateDependents(tx, row.seq)
  return task
}
