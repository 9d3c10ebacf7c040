// Names and wording that every face shares. Browser code imports this file, so it needs no Node.
import { formatAge, t } from '../text/index.ts'
import type { HistoryEntry, Priority, Task, TaskFields } from './types.ts'

/** Most urgent first; a task's stored rank is its place here. */
export const PRIORITIES = ['urgent', 'high', 'normal', 'low'] as const
export const STATUSES = ['open', 'claimed', 'done'] as const

export const LIMITS = {
  title: 200,
  description: 4000,
  result: 4000,
  summary: 2000,
  tags: 10,
  tag: 40,
  dependsOn: 100,
  search: 200,
}

/** The name under which the sidebar and the command line act. */
export const USER = 'user'

/** At most `length` characters, with an ellipsis where text was cut. */
export function shorten(text: string, length: number): string {
  const characters = Array.from(text.slice(0, 2 * length + 1))
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim()

export const splitList = (text: string): string[] =>
  text
    .split(/[,，、]/)
    .map((item) => item.trim())
    .filter(Boolean)

/** A session goes by the first group of its UUID, which fits in a sidebar. */
export const shortName = (name: string): string =>
  oneLine(name).replace(/^(?:session-)?([\da-f]{8})(-[\da-f]+){4}$/, '$1')

export const ageOf = (time: string): string => formatAge(Date.now() - Date.parse(time))

export const projectName = (project: string | null): string => project?.split(/[\\/]/).at(-1) ?? t('No project')

export const priorityLabel = (priority: Priority): string =>
  ({ urgent: t('Urgent'), high: t('High'), normal: t('Normal'), low: t('Low') })[priority]

export type Stage = 'ready' | 'blocked' | 'claimed' | 'stale' | 'done' | 'deleted'

export function stageOf(task: Task): Stage {
  if (task.status === 'open') return task.waitingFor.length ? 'blocked' : 'ready'
  return task.stale ? 'stale' : task.status
}

export const stageLabel = (stage: Stage): string =>
  ({
    ready: t('Ready'),
    blocked: t('Blocked'),
    claimed: t('In progress'),
    stale: t('Stale'),
    done: t('Done'),
    deleted: t('Deleted'),
  })[stage]

export const fieldLabel = (field: keyof TaskFields): string =>
  ({
    title: t('Title'),
    description: t('Description'),
    priority: t('Priority'),
    tags: t('Tags'),
    dependsOn: t('Depends on'),
    project: t('Project'),
  })[field]

function describeEdit(before: Partial<TaskFields>, after: Partial<TaskFields>): string {
  const show = (value: unknown): string => [value].flat().join(', ') || t('(empty)')
  return (Object.keys(after) as (keyof TaskFields)[])
    .map((field) => {
      const [old, fresh] = [before, after].map((side) =>
        field === 'priority' ? priorityLabel(side.priority!) : show(side[field]),
      )
      return `${fieldLabel(field)}: ${old} → ${fresh}`
    })
    .join('\n')
}

/** What happened, and the text that came with it. */
export function describeChange(entry: HistoryEntry): { what: string; text?: string } {
  switch (entry.action) {
    case 'created':
      return { what: t('created the task') }
    case 'imported':
      return { what: t('imported it from {0}', entry.file) }
    case 'claimed':
      return { what: t('claimed it') }
    case 'took-stale':
      return { what: t('took over the stale claim of {0}', shortName(entry.from)) }
    case 'offered':
      return { what: t('started DSH on it') }
    case 'took-offered':
      return { what: t('was handed the claim of {0}', shortName(entry.from)) }
    case 'released':
      return { what: t('released it') }
    case 'force-released':
      return { what: t('ended the claim of {0}', shortName(entry.from)) }
    case 'finished':
      return { what: t('finished it'), text: entry.result }
    case 'result-refused':
      return { what: t('sent a result that was refused'), text: entry.result }
    case 'edited':
      return { what: t('edited it'), text: describeEdit(entry.before, entry.after) }
    case 'deleted':
      return { what: t('deleted it') }
    case 'restored':
      return { what: t('restored it') }
    case 'reopened':
      return { what: t('reopened it') }
  }
}

/** Who has or had the task, and since when; for an open one, its age. */
export function holderNote({ claimedBy, claimedAt, doneAt, createdAt }: Task): string {
  const age = ageOf(doneAt ?? claimedAt ?? createdAt)
  return claimedBy ? `${shortName(claimedBy)} · ${age}` : age
}

export const isMine = ({ status, claimedBy }: Task): boolean => status === 'claimed' && claimedBy === USER
