import * as vscode from 'vscode'
import { editSettings, loadSettings, SCHEMA, userSettingsFile } from '../../dsh-plugin/core/config/index.ts'
import { pauseRule, resumeRule, type RuleName } from '../../dsh-plugin/core/guard/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { activeProject, type Editor } from '../shared/editor.ts'
import { modeIcon, modeLabel, ruleRows, ruleTitle, type CardRow, type Mode, type Row, type RuleRow } from './rows.ts'

const PAUSE_MINUTES = [5, 15, 60]

/** Changes a setting for all projects, or for this one if its section or its own file would overrule that. */
async function setValue(editor: Editor, path: string[], value: unknown): Promise<void> {
  const homes = editor.homes()
  const project = activeProject()
  const originOf = (root?: string) => JSON.stringify(loadSettings(homes, root).origins.get(path.join('.')))
  const forProject = (root: string) => editSettings(homes, { path: ['projects', root, ...path], set: value })
  if (project && originOf(project) !== originOf()) return forProject(project)
  await editSettings(homes, { path, set: value })
  if (project && originOf(project) !== originOf()) await forProject(project)
}

const setMode = (editor: Editor, rule: RuleName, mode: Mode) => setValue(editor, ['guard', 'rules', rule], mode)

/** A command run from the palette has no row yet. */
async function pickRule(editor: Editor): Promise<RuleRow | undefined> {
  const picks = ruleRows(editor.homes(), activeProject()).map((row) => ({
    label: ruleTitle(row.rule),
    description: String(row.description),
    detail: SCHEMA.guard.rules[row.rule].doc(),
    row,
  }))
  return (await vscode.window.showQuickPick(picks, { placeHolder: t('Choose a rule') }))?.row
}

export function toggle(editor: Editor, row: Row, on: boolean): Promise<void> {
  const { rule, card } = row as Partial<RuleRow & CardRow>
  if (rule) return setMode(editor, rule, on ? SCHEMA.guard.rules[rule].default : 'off')
  const others = loadSettings(editor.homes(), activeProject()).settings.cards.off.filter((name) => name !== card)
  return setValue(editor, ['cards', 'off'], on ? others : [...others, card])
}

export async function chooseMode(editor: Editor, given?: RuleRow): Promise<void> {
  const row = given?.rule ? given : await pickRule(editor)
  if (!row) return
  const details: Record<Mode, string> = {
    deny: t('Refuse the call, and tell the agent what to do instead. Doubtful cases are still asked about.'),
    ask: t('Ask you first. Where DSH cannot ask, the call is refused.'),
    off: t('Let everything by.'),
  }
  const picks = (['deny', 'ask', 'off'] as const).map((mode) => ({
    label: modeLabel(mode),
    description: mode === row.mode ? t('current') : undefined,
    detail: details[mode],
    iconPath: modeIcon(mode),
    mode,
  }))
  const picked = await vscode.window.showQuickPick(picks, {
    title: ruleTitle(row.rule),
    placeHolder: SCHEMA.guard.rules[row.rule].doc(),
  })
  if (picked) await setMode(editor, row.rule, picked.mode)
}

export async function pause(editor: Editor, given?: RuleRow): Promise<void> {
  const row = given?.rule ? given : await pickRule(editor)
  if (!row) return
  const picks = PAUSE_MINUTES.map((minutes) => ({ label: t('{0} minutes', minutes), minutes }))
  const placeHolder = t('It rests in every session, and then comes back by itself')
  const picked = await vscode.window.showQuickPick(picks, { title: t('Pause: {0}', ruleTitle(row.rule)), placeHolder })
  if (picked) await pauseRule(editor.homes(), row.rule, picked.minutes)
}

export const resume = (editor: Editor, { rule }: RuleRow): void => resumeRule(editor.homes(), rule)

export async function reveal(editor: Editor, { origin }: Row): Promise<void> {
  // A rule at its default is set nowhere yet; this makes the file that it would be set in.
  if (!origin) await editSettings(editor.homes())
  const { file, line } = origin ?? { file: userSettingsFile(editor.homes()), line: 1 }
  await vscode.window.showTextDocument(vscode.Uri.file(file), { selection: new vscode.Range(line - 1, 0, line - 1, 0) })
}
