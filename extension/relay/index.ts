import * as vscode from 'vscode'
import { openRelay, relayRoot, type Relay, type Task } from '../../dsh-plugin/core/relay/index.ts'
import type { Editor } from '../shared/editor.ts'
import { watchFiles } from '../shared/watch.ts'

export function registerRelay(editor: Editor): void {
  const root = relayRoot(editor.homes())
  const changed = editor.own(new vscode.EventEmitter<void>())
  let opened: Promise<Relay> | undefined
  const relay = () =>
    (opened ??= openRelay(root).finally(() => editor.own(watchFiles(root, 'relay.db', () => changed.fire()))))
  editor.own(
    vscode.window.registerTreeDataProvider<Task>('bridle.tasks', {
      onDidChangeTreeData: changed.event,
      getChildren: async () => (await relay()).list(),
      getTreeItem: (task) => ({
        id: task.id,
        label: task.title,
        description: task.claimedBy ?? '',
        contextValue: task.status,
      }),
    }),
  )
  editor.command('bridle.relay.claim', async (task: Task) => (await relay()).claim(task.id, 'user'))
}
