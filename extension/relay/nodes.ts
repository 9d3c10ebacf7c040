// The rows of the tree. Labels and tooltips are plain strings, which the editor never reads as markup.
import * as vscode from 'vscode'
import {
  ageOf,
  holderNote,
  isMine,
  oneLine,
  priorityLabel,
  projectName,
  shorten,
  shortName,
  stageLabel,
  stageOf,
  type Handoff,
  type Priority,
  type Task,
} from '../../dsh-plugin/core/relay/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'

export interface Node {
  item: vscode.TreeItem
  children: Node[]
  taskId?: string
  handoff?: Handoff
}

const TOOLTIP_LENGTH = 500

const ICONS: Record<Priority, [icon: string, color?: string]> = {
  urgent: ['flame', 'charts.red'],
  high: ['arrow-up', 'charts.yellow'],
  normal: ['circle-outline'],
  low: ['arrow-down', 'descriptionForeground'],
}

export function priorityIcon(priority: Priority): vscode.ThemeIcon {
  const [icon, color] = ICONS[priority]
  return new vscode.ThemeIcon(icon, color ? new vscode.ThemeColor(color) : undefined)
}

const joined = (parts: (string | false | null)[], separator = ' · '): string => parts.filter(Boolean).join(separator)

/** The words that the manifest's menus match. */
const contextOf = (task: Task): string =>
  joined(['task', isMine(task) ? 'mine' : stageOf(task), task.claimedByAgent && 'agent', task.link && 'linked'], ' ')

/** `homeProject` needs no mention; any other does. */
export function taskNode(task: Task, group: string, homeProject: string | null | undefined): Node {
  const stage = stageOf(task)
  const description = joined([
    task.stale && stageLabel('stale'),
    stage === 'blocked' && t('waits for {0}', task.waitingFor.length),
    holderNote(task),
    task.project !== homeProject && projectName(task.project),
    oneLine(task.tags.map((tag) => `#${tag}`).join(' ')),
  ])
  const label = oneLine(task.title)
  const facts = joined([task.id, priorityLabel(task.priority), description])
  const item: vscode.TreeItem = {
    // Groups are redrawn one by one, and a task that moves must not meet its old row's id.
    id: `${group}:${task.id}`,
    label,
    description,
    tooltip: joined([label, facts, shorten(task.result ?? task.description, TOOLTIP_LENGTH)], '\n\n'),
    iconPath: stage === 'done' ? new vscode.ThemeIcon('check') : priorityIcon(task.priority),
    accessibilityInformation: { label: joined([label, priorityLabel(task.priority), description], ', ') },
    contextValue: contextOf(task),
    command: { command: 'bridle.relay.open', title: '', arguments: [{ taskId: task.id }] },
  }
  return { item, children: [], taskId: task.id }
}

export function handoffNode(handoff: Handoff, homeProject: string | null | undefined): Node {
  const { sessionId, project, summary, updatedAt } = handoff
  const item: vscode.TreeItem = {
    id: `handoff:${JSON.stringify([sessionId, project])}`,
    label: shorten(oneLine(summary), 60),
    description: joined([shortName(sessionId), ageOf(updatedAt), project !== homeProject && projectName(project)]),
    tooltip: shorten(summary, TOOLTIP_LENGTH),
    iconPath: new vscode.ThemeIcon('note'),
    command: { command: 'bridle.relay.open', title: '', arguments: [{ handoff }] },
  }
  return { item, children: [], handoff }
}

export function actionNode(id: string, label: string, icon: string, command: string, argument?: unknown): Node {
  const item = {
    id,
    label,
    iconPath: new vscode.ThemeIcon(icon),
    command: { command, title: '', arguments: [argument] },
  }
  return { item, children: [] }
}

export function groupNode(key: string, label: string, total: number, rows: Node[], folded: boolean): Node {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState
  const more = actionNode(
    `more:${key}`,
    t('Show more ({0} left)', total - rows.length),
    'ellipsis',
    'bridle.relay.showMore',
    key,
  )
  const item: vscode.TreeItem = {
    // A group that gains its first row is a new one to the editor, and so opens as it should.
    id: total ? key : `${key}:empty`,
    label,
    description: String(total),
    accessibilityInformation: { label: `${label}, ${total}` },
    collapsibleState: total ? (folded ? Collapsed : Expanded) : None,
  }
  return { item, children: rows.length < total ? [...rows, more] : rows }
}
