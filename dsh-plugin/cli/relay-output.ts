// Tasks and handoffs as `bridle task` prints them for people.
import {
  ageOf,
  describeChange,
  fieldLabel,
  holderNote,
  oneLine,
  priorityLabel,
  projectName,
  stageLabel,
  stageOf,
  type Handoff,
  type Task,
  type TaskDetails,
  type TaskPage,
} from '../core/relay/index.ts'
import { t } from '../core/text/index.ts'

const indent = (text: string): string => text.replaceAll('\r\n', '\n').replace(/^/gm, '    ')

/** A Chinese character fills two columns. */
const padded = (text: string, columns: number): string => text.padEnd(columns - text.replace(/[ -~]/g, '').length)

export function taskLine(task: Task, withProject = false): string {
  const notes = [holderNote(task), ...task.tags.map((tag) => `#${tag}`), withProject ? projectName(task.project) : '']
  const columns = [padded(task.id, 18), padded(stageLabel(stageOf(task)), 11), padded(priorityLabel(task.priority), 6)]
  return `${columns.join('  ')}  ${oneLine(task.title)}  (${oneLine(notes.filter(Boolean).join(' · '))})`
}

export function taskPage({ tasks, total, elsewhere }: TaskPage, withProject: boolean): string {
  const lines = tasks.map((task) => taskLine(task, withProject))
  if (!total) lines.push(t('No tasks.'))
  if (tasks.length < total) lines.push(t('Showing {0} of {1}; see --limit and --offset.', tasks.length, total))
  if (elsewhere) lines.push(t('In other projects: {0}; see --all.', elsewhere))
  return lines.join('\n')
}

export function taskDetails({ task, history, dependencies }: TaskDetails): string {
  const changes = history.map((entry) => {
    const { what, text } = describeChange(entry)
    return `${new Date(entry.at).toLocaleString()}  ${entry.by} ${what}${text ? `\n${indent(text)}` : ''}`
  })
  const sections = [
    [fieldLabel('project'), task.project],
    [fieldLabel('description'), task.description],
    [t('Source'), task.link && `${task.link.file}:${task.link.line}`],
    [fieldLabel('dependsOn'), dependencies.map((needed) => taskLine(needed)).join('\n')],
    [t('Result'), task.result],
    [t('History'), changes.join('\n')],
  ]
  return [taskLine(task), ...sections.flatMap(([name, text]) => (text ? `${name}\n${indent(text)}` : []))].join('\n\n')
}

export const handoffList = (handoffs: Handoff[]): string =>
  handoffs
    .map(({ sessionId, updatedAt, summary }) => `${sessionId} · ${ageOf(updatedAt)}\n${indent(summary)}`)
    .join('\n\n') || t('No handoffs.')
