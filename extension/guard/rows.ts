// The rows of the Rules view.
import { basename } from 'node:path'
import * as vscode from 'vscode'
import { loadDeck, type CardFile } from '../../dsh-plugin/core/cards/index.ts'
import {
  loadSettings,
  SCHEMA,
  userSettingsFile,
  type Origin,
  type Settings,
} from '../../dsh-plugin/core/config/index.ts'
import { pausedUntil, type Exception, type RuleName } from '../../dsh-plugin/core/guard/index.ts'
import type { Homes } from '../../dsh-plugin/core/paths/index.ts'
import { language, t } from '../../dsh-plugin/core/text/index.ts'

export type Mode = Settings['guard']['rules'][RuleName]

export interface Row extends vscode.TreeItem {
  children?: Row[]
  /** Where it was set or written. */
  origin?: Origin
}

export interface RuleRow extends Row {
  rule: RuleName
  mode: Mode
  pausedUntil?: number
}

export interface CardRow extends Row {
  card: string
}

export const modeLabel = (mode: Mode): string => ({ deny: t('Deny'), ask: t('Ask'), off: t('Off') })[mode]

/** Short enough to leave room for the mode in a narrow side bar. */
export const ruleTitle = (rule: RuleName): string =>
  ({
    'block-destructive-command': t('Destructive commands'),
    'block-hardcoded-secret': t('Hardcoded secrets'),
    'block-dev-server': t('Dev servers'),
    'block-stray-docs': t('Stray documents'),
    'confirm-git-push': t('Git push'),
    'require-git-mv': t('Moves without git mv'),
    'protect-bridle': t('Changes to Bridle'),
  })[rule]

const icon = (id: string, color?: string) => new vscode.ThemeIcon(id, color ? new vscode.ThemeColor(color) : undefined)
export const modeIcon = (mode: Mode): vscode.ThemeIcon =>
  ({
    deny: icon('shield', 'charts.green'),
    ask: icon('question', 'charts.yellow'),
    off: icon('circle-slash', 'disabledForeground'),
  })[mode]

const checkbox = (on: boolean) => (on ? vscode.TreeItemCheckboxState.Checked : vscode.TreeItemCheckboxState.Unchecked)
const opening = (row: Row): Row => ({
  ...row,
  command: { command: 'bridle.guard.reveal', title: '', arguments: [row] },
})

export function ruleRows(homes: Homes, project: string | undefined): RuleRow[] {
  const { settings, origins } = loadSettings(homes, project)
  return (Object.entries(settings.guard.rules) as [RuleName, Mode][]).map(([rule, mode]) => {
    const origin = origins.get(`guard.rules.${rule}`)
    const until = mode === 'off' ? undefined : pausedUntil(homes, rule)
    const where = !origin
      ? t('default')
      : origin.file === userSettingsFile(homes)
        ? t('your settings')
        : t('project file')
    const time = until && new Date(until).toLocaleTimeString(language(), { timeStyle: 'short' })
    const description = time ? t('Paused until {0}', time) : `${modeLabel(mode)} · ${where}`
    const place = origin && t('Set in {0}, line {1}.', origin.file, origin.line)
    return {
      id: `rule ${rule}`,
      label: ruleTitle(rule),
      description,
      tooltip: [rule, SCHEMA.guard.rules[rule].doc(), description, place].filter(Boolean).join('\n'),
      accessibilityInformation: { label: `${rule}, ${description}` },
      iconPath: until ? icon('debug-pause', 'charts.orange') : modeIcon(mode),
      checkboxState: checkbox(mode !== 'off'),
      contextValue: until ? 'rule-paused' : 'rule',
      rule,
      mode,
      origin,
      pausedUntil: until,
    }
  })
}

function cardRow(card: CardFile, off: string[]): Row {
  const row = { id: `card ${card.file}`, label: card.name, origin: { file: card.file, line: 1 } }
  if ('problem' in card)
    return opening({
      ...row,
      description: card.problem,
      tooltip: card.problem,
      iconPath: icon('error', 'errorForeground'),
    })
  const switchable: CardRow = {
    ...row,
    card: card.name,
    description: { bridle: t('built in'), user: t('yours'), project: t('from the project') }[card.source],
    tooltip: [card.description, card.body].filter(Boolean).join('\n\n'),
    iconPath: icon('note'),
    checkboxState: checkbox(!off.includes(card.name)),
  }
  return opening(switchable)
}

const exceptionText = ({ command, path }: Exception): string => [command, path].filter(Boolean).join(' → ')

const group = (id: string, label: string, children: Row[], collapsibleState: vscode.TreeItemCollapsibleState): Row[] =>
  children.length ? [{ id, label, description: String(children.length), children, collapsibleState }] : []

export function allRows(homes: Homes, project: string | undefined): Row[] {
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState
  const { settings, origins, problems } = loadSettings(homes, project)
  const faults = problems
    .filter(({ key }) => /^(guard|cards|$)/.test(key))
    .map(({ key, message, ...origin }) =>
      opening({
        label: `${basename(origin.file)}:${origin.line}`,
        description: message,
        tooltip: `${key} ${message}`,
        iconPath: icon('warning', 'list.warningForeground'),
        origin,
      }),
    )
  const own = settings.guard.commands.map(({ prefix, mode, reason }) =>
    opening({
      label: prefix,
      description: modeLabel(mode),
      tooltip: reason,
      iconPath: modeIcon(mode),
      origin: origins.get('guard.commands'),
    }),
  )
  const exceptions = settings.guard.exceptions.map((exception) =>
    opening({
      label: exceptionText(exception),
      description: exception.rule,
      iconPath: icon('pass'),
      origin: origins.get('guard.exceptions'),
    }),
  )
  const cards = loadDeck(homes, project).map((card) => cardRow(card, settings.cards.off))
  return [
    ...faults,
    ...ruleRows(homes, project),
    ...group('commands', t('Your own rules'), own, Expanded),
    ...group('exceptions', t('Exceptions'), exceptions, Expanded),
    ...group('cards', t('Cards'), cards, Collapsed),
  ]
}
