import * as vscode from 'vscode'
import { openRelay, projectOf, USER, type Task } from '../../dsh-plugin/core/relay/index.ts'
import { ensurePrivateFolder } from '../../dsh-plugin/core/paths/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { activeProject, type Editor } from '../shared/editor.ts'
import { watchFiles } from '../shared/watch.ts'

export function registerRelay(editor: Editor): void {
  const relay = openRelay(editor.homes())
  const desk = () => relay.as({ name: USER, project: projectOf(activeProject()) })
  const changed = editor.own(new vscode.EventEmitter<void>())
  editor.own(watchFiles(ensurePrivateFolder(relay.root), 'relay.db', () => changed.fire()))
  editor.own(
    vscode.window.registerTreeDataProvider<Task>('bridle.tasks', {
      onDidChangeTreeData: changed.event,
      getChildren: async () => (await desk().list()).tasks,
      getTreeItem: (task) => ({
        id: task.id,
        label: task.title,
        description: task.claimedBy ?? '',
        contextValue: task.status,
      }),
    }),
  )
  editor.command('bridle.relay.claim', (task: Task) => desk().claim(task.id))
  editor.command('bridle.relay.create', async (draft?: { title?: string; description?: string }) => {
    const title = await vscode.window.showInputBox({ title: t('Title'), value: draft?.title })
    if (title) await desk().push({ title, description: draft?.description })
  })
}
