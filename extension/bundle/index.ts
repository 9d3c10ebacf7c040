import * as vscode from 'vscode'
import type { Editor } from '../shared/editor.ts'
import type { Target } from './commands.ts'
import type { Started } from './start.ts'
import type { Node } from './tree.ts'

const VERBS = ['install', 'upgrade', 'uninstall', 'enable', 'disable', 'features', 'doctor', 'refresh'] as const

/** Registers only. The status bar needs the engine, which loads once every extension has had its turn to activate. */
export function registerBundle(editor: Editor, showEnforced: (enforced: boolean) => void): void {
  const changed = editor.own(new vscode.EventEmitter<void>())
  const view = editor.own(
    vscode.window.createTreeView<Node>('bridle.bundle', {
      manageCheckboxStateManually: true,
      treeDataProvider: {
        onDidChangeTreeData: changed.event,
        getChildren: async (node) => (await started()).children(node),
        getTreeItem: (node) => node.item,
      },
    }),
  )
  let starting: Promise<Started> | undefined
  const start = async () => (await import('./start.ts')).startBundle(editor, view, () => changed.fire(), showEnforced)
  const started = (): Promise<Started> => (starting ??= start())

  for (const verb of VERBS)
    editor.command(`bridle.bundle.${verb}`, async (target?: Target) => (await started()).commands[verb](target))
  const timer = setTimeout(() => void started().catch(editor.logError))
  editor.own({ dispose: () => clearTimeout(timer) })
}
