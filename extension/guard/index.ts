import * as vscode from 'vscode'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { Editor } from '../shared/editor.ts'
import type { Refusal } from './allow.ts'
import type { CardRow, Row, RuleRow } from './rows.ts'
import type { RulesView } from './view.ts'

/** Returns a function that tells the Rules view whether any profile enforces its rules. */
export function registerGuard(editor: Editor): (enforced: boolean) => void {
  const changed = editor.own(new vscode.EventEmitter<void>())
  let opened: Promise<RulesView> | undefined
  const view = () =>
    (opened ??= import('./view.ts').then(({ openRulesView }) => openRulesView(editor, () => changed.fire())))
  const tree = editor.own(
    vscode.window.createTreeView<Row>('bridle.rules', {
      manageCheckboxStateManually: true,
      treeDataProvider: {
        onDidChangeTreeData: changed.event,
        getChildren: async (parent) => (parent ? (parent.children ?? []) : (await view()).rows()),
        getTreeItem: (row) => row,
      },
    }),
  )

  const actions = () => import('./actions.ts')
  /** The view also follows the files; this spares the wait, and puts back a switch that was refused. */
  const changing =
    <Args extends unknown[]>(change: (...args: Args) => Promise<unknown>) =>
    (...args: Args) =>
      change(...args).finally(() => changed.fire())
  const toggle = changing(async (row: Row, on: boolean) => (await actions()).toggle(editor, row, on))
  editor.own(
    tree.onDidChangeCheckboxState(({ items }) => {
      for (const [row, state] of items)
        toggle(row, state === vscode.TreeItemCheckboxState.Checked).catch(editor.showError)
    }),
  )

  editor.command(
    'bridle.guard.setMode',
    changing(async (row?: RuleRow) => (await actions()).chooseMode(editor, row)),
  )
  editor.command(
    'bridle.guard.pause',
    changing(async (row?: RuleRow) => (await actions()).pause(editor, row)),
  )
  editor.command(
    'bridle.guard.resume',
    changing(async (row: RuleRow) => (await actions()).resume(editor, row)),
  )
  editor.command('bridle.guard.reveal', async (row: RuleRow | CardRow) => (await actions()).reveal(editor, row))
  editor.command(
    'bridle.guard.newCard',
    changing(async () => (await import('./new-card.ts')).newCard(editor)),
  )
  editor.command('bridle.guard.check', async () => (await import('./check.ts')).checkCommand(editor))
  editor.command('bridle.guard.allowOnce', async (refusal: Refusal) =>
    (await import('./allow.ts')).allowCallOnce(editor, refusal),
  )
  editor.command(
    'bridle.guard.allowAlways',
    changing(async (refusal: Refusal) => (await import('./allow.ts')).allowAlways(editor, refusal)),
  )
  return (enforced) => {
    tree.message = enforced ? undefined : t('Not enforced: no DSH profile has the guard on.')
  }
}
