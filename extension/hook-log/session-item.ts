import { basename } from 'node:path'
import * as vscode from 'vscode'
import {
  activityOf,
  explainCounts,
  explainUnguarded,
  formatClock,
  formatDay,
  formatMoment,
  type Session,
} from '../../dsh-plugin/core/hook-log/index.ts'
import { formatBytes, t } from '../../dsh-plugin/core/text/index.ts'
import { badgeUri } from './badges.ts'

const DAY_MS = 24 * 60 * 60_000

export const titleOf = ({ title, header, folder }: Session): string => title ?? header?.id ?? basename(folder)

export function describeSession(session: Session, withProject: boolean): string {
  const { counts, modifiedAt, header, problem } = session
  const activity = activityOf(session)
  const day = formatDay(modifiedAt)
  const when = day === formatDay(Date.now()) ? formatClock(modifiedAt).slice(0, 5) : day
  const parts = [
    problem && t('unreadable'),
    activity === 'waiting' && t('waiting for approval'),
    activity === 'live' && t('live'),
    activity === 'ended' && when,
    counts?.denials && t('{0} denied', counts.denials),
    counts?.asks && t('{0} asked', counts.asks),
    withProject && header?.cwd && basename(header.cwd),
  ]
  return parts.filter(Boolean).join(' · ')
}

function iconOf(session: Session): vscode.ThemeIcon {
  const icon = (id: string, color?: string): vscode.ThemeIcon =>
    new vscode.ThemeIcon(id, color ? new vscode.ThemeColor(color) : undefined)
  const { header, counts, problem } = session
  const activity = activityOf(session)
  if (problem) return icon('error', 'errorForeground')
  if (activity === 'waiting') return icon('bell-dot', 'editorInfo.foreground')
  if (activity === 'live') return icon('circle-filled', 'testing.iconPassed')
  if (counts?.warnings || counts?.gaps) return icon('warning', 'editorWarning.foreground')
  return icon(header?.isSubagent ? 'hubot' : header?.parentSession ? 'git-branch' : 'comment-discussion')
}

export function tooltipOf(session: Session): string {
  const { counts, header } = session
  const lines = [
    titleOf(session),
    header?.cwd,
    `${formatMoment(session.modifiedAt)} · ${formatBytes(session.size)}`,
    counts && explainCounts(counts),
    explainUnguarded(session.unguardedCalls),
    counts?.gaps && t('Parts of this log cannot be read. The table shows each as a gap.'),
    session.problem,
  ]
  return lines.filter(Boolean).join('\n')
}

export function sessionItem(session: Session, hasSubagents: boolean, withProject: boolean): vscode.TreeItem {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState
  const isRecent = Date.now() - session.modifiedAt < DAY_MS
  const description = describeSession(session, withProject)
  return {
    id: session.folder,
    label: titleOf(session),
    description,
    accessibilityInformation: { label: `${titleOf(session)}, ${description}` },
    resourceUri: session.counts && badgeUri(session.counts),
    iconPath: iconOf(session),
    collapsibleState: hasSubagents ? (isRecent ? Expanded : Collapsed) : None,
    command: { command: 'bridle.hookLog.openItem', title: t('Open Hook Log'), arguments: [session.folder] },
  }
}
