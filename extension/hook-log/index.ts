import { join } from 'node:path'
import * as vscode from 'vscode'
import type { Editor } from '../shared/editor.ts'
import { watchFiles } from '../shared/watch.ts'
import type { HookLog } from './hook-log.ts'

const COMMANDS = [
  'open',
  'openFile',
  'openSession',
  'openItem',
  'openBeside',
  'audit',
  'auditItem',
  'copyId',
  'refresh',
  'showAll',
  'showWorkspace',
] as const
export type CommandName = (typeof COMMANDS)[number]

/** Only registers. The rest loads when a view is shown, a command is run or DSH writes to a log. */
export function registerHookLog(editor: Editor): void {
  const changed = editor.own(new vscode.EventEmitter<void>())
  let loading: Promise<HookLog> | undefined
  const load = (): Promise<HookLog> =>
    (loading ??= import('./hook-log.ts').then(({ createHookLog }) => createHookLog(editor, view, () => changed.fire())))

  const view = editor.own(
    vscode.window.createTreeView<string>('bridle.sessions', {
      treeDataProvider: {
        onDidChangeTreeData: changed.event,
        getChildren: async (folder) => (await load()).tree.children(folder),
        getTreeItem: async (folder) => (await load()).tree.item(folder),
        resolveTreeItem: async (item, folder) => (await load()).tree.withTooltip(item, folder),
      },
    }),
  )
  for (const name of COMMANDS)
    editor.command(`bridle.hookLog.${name}`, async (argument: never) => (await load()).commands[name](argument))
  editor.own(
    vscode.window.registerWebviewPanelSerializer('bridle.hookLog', {
      deserializeWebviewPanel: async (panel, state) => (await load()).viewers.restore(panel, state),
    }),
  )

  const touch = ({ fsPath }: vscode.Uri): void =>
    void load()
      .then(({ sessions }) => sessions.touch(fsPath))
      .catch(editor.logError)
  let watchers: vscode.Disposable | undefined
  function watch(): void {
    const { dshHome } = editor.homes()
    watchers?.dispose()
    watchers = vscode.Disposable.from(
      watchFiles(join(dshHome, 'sessions'), '**', touch),
      // The editor is slow to notice that a watched folder has come to exist.
      watchFiles(dshHome, 'sessions', touch),
    )
  }
  watch()
  editor.own(editor.onDidChangeHomes(watch))
  editor.own({ dispose: () => watchers?.dispose() })
}
