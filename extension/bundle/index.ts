import * as vscode from 'vscode'
import { installBundle } from '../../dsh-plugin/core/bundle/index.ts'
import type { Editor } from '../shared/editor.ts'

export function registerBundle(editor: Editor): void {
  editor.command('bridle.bundle.install', async () => {
    const profile = await vscode.window.showQuickPick(['headless', 'web'], { title: 'DSH profile' })
    if (!profile) return
    await installBundle(
      editor.homes(),
      profile,
      vscode.workspace.getConfiguration('bridle').get<string>('dshPath') || undefined,
    )
    void vscode.window.showInformationMessage(`The bundle is installed in ${profile}.`)
  })
}
