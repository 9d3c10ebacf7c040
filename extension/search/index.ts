import * as vscode from 'vscode'
import { searchFiles } from '../../dsh-plugin/core/search/index.ts'
import { activeProject, type Editor } from '../shared/editor.ts'

export function registerSearch(editor: Editor): void {
  editor.command('bridle.search.open', () => {
    const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { description: string }>()
    picker.onDidChangeValue(async (query) => {
      const { hits } = await searchFiles(activeProject() ?? editor.homes().home, query)
      if (picker.value === query) picker.items = hits.map(({ name, path }) => ({ label: name, description: path }))
    })
    picker.onDidAccept(
      () => picker.activeItems[0] && vscode.window.showTextDocument(vscode.Uri.file(picker.activeItems[0].description)),
    )
    picker.onDidHide(() => picker.dispose())
    picker.show()
  })
}
