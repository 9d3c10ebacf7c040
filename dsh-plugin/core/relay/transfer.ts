// Moves whole queues between the store and the queue.json format.
import { BridleError } from '../text/index.ts'
import { setDependencies } from './dependencies.ts'
import { fieldColumns, lastCounter } from './edits.ts'
import { USER } from './format.ts'
import { readHandoffs, saveHandoff } from './handoffs.ts'
import { listTasks } from './list.ts'
import { brokenQueueFile, type FileTask, type QueueFile } from './queue-file.ts'
import { insertRow, type TaskRow, type Tx } from './rows.ts'
import type { Task } from './types.ts'

export interface ImportSource {
  file: string
  stamp: string
  content: QueueFile
  /** Imported claims count as idle since they were made. */
  leaseMs: number
}

/** How many tasks and handoffs were new. */
export interface Imported {
  tasks: number
  handoffs: number
}

function importedColumns(task: FileTask, leaseMs: number): Partial<TaskRow> {
  const createdAt = Date.parse(task.createdAt)
  const claimedAt = task.claimedAt ? Date.parse(task.claimedAt) : createdAt
  const byAgent = task.claimedBy !== null && task.claimedBy !== USER
  return {
    ...fieldColumns({ ...task, project: null }),
    id: task.id,
    status: task.status,
    createdAt,
    sourceSession: task.sourceSession,
    result: task.result,
    ...(task.status !== 'open' && {
      claimedBy: task.claimedBy,
      claimedAt,
      lineage: byAgent ? JSON.stringify([task.claimedBy]) : null,
    }),
    ...(task.status === 'claimed' && byAgent && { leaseEndsAt: claimedAt + leaseMs }),
    ...(task.status === 'done' && { doneAt: task.doneAt ? Date.parse(task.doneAt) : claimedAt }),
  }
}

export const importedStamp = ({ db }: Tx, file: string): string | undefined =>
  db.value('SELECT stamp FROM imports WHERE file = ?', file)

/** An id that the store has ever held is skipped, so changes made here are never undone. */
export function importQueue(tx: Tx, { file, stamp, content, leaseMs }: ImportSource): Imported {
  const places = new Map(content.orderedIds.map((id, place) => [id, place]))
  const oldestFirst = [...content.tasks.values()].sort((a, b) => (places.get(b.id) ?? -1) - (places.get(a.id) ?? -1))
  const added = new Map<number, FileTask>()
  for (const task of oldestFirst)
    if (!tx.db.get('SELECT 1 FROM tasks WHERE id = ?', task.id))
      added.set(insertRow(tx, importedColumns(task, leaseMs), { action: 'imported', file }), task)
  try {
    for (const [seq, { dependsOn }] of added) if (dependsOn) setDependencies(tx, seq, dependsOn, dependsOn)
  } catch (error) {
    throw error instanceof BridleError ? brokenQueueFile(file, error) : error
  }

  const handoffs = [...content.handoffs.values()].filter(
    ({ sessionId, updatedAt }) =>
      !tx.db.get('SELECT 1 FROM handoffs WHERE sessionId = ? AND updatedAt >= ?', sessionId, Date.parse(updatedAt)),
  )
  for (const handoff of handoffs) saveHandoff(tx, { ...handoff, project: null })
  tx.db.run('INSERT OR REPLACE INTO imports VALUES (?, ?, ?)', file, stamp, Math.max(content.counter, lastCounter(tx)))
  return { tasks: added.size, handoffs: handoffs.length }
}

function fileTask(task: Task, exported: Set<string>) {
  const { title, description, priority, status, sourceSession, claimedBy, claimedAt, doneAt, result, tags } = task
  const dependsOn = task.dependsOn.filter((id) => exported.has(id))
  return {
    title,
    description,
    priority,
    status,
    sourceSession,
    claimedBy,
    claimedAt,
    doneAt,
    result,
    tags,
    id: task.id,
    createdAt: task.createdAt,
    ...(dependsOn.length > 0 && { dependsOn }),
  }
}

/** The text of a queue.json with every project's tasks and handoffs. */
export function exportQueue(tx: Tx): string {
  const everything = { scope: 'all', limit: Number.MAX_SAFE_INTEGER } as const
  const { tasks } = listTasks(tx, everything)
  const ids = new Set(tasks.map(({ id }) => id))
  const handoffs = new Map<string, object>()
  for (const { project, ...handoff } of readHandoffs(tx, everything).handoffs.reverse()) {
    // The format has one handoff per name, and a person has one per project.
    const sessionId = handoffs.has(handoff.sessionId) ? `${handoff.sessionId} (${project})` : handoff.sessionId
    handoffs.set(sessionId, { ...handoff, sessionId })
  }
  const content = {
    tasks: Object.fromEntries(tasks.toReversed().map((task) => [task.id, fileTask(task, ids)])),
    orderedIds: [...ids],
    handoffs: Object.fromEntries(handoffs),
    counter: lastCounter(tx),
  }
  return `${JSON.stringify(content, null, 2)}\n`
}
