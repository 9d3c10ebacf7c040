import type * as vscode from 'vscode'
import type { Editor } from '../shared/editor.ts'

export function registerPractice(editor: Editor): void {
  editor.command('bridle.practice.importPlugin', async (folder?: vscode.Uri) =>
    (await import('./import-plugin.ts')).importPlugin(editor, folder),
  )
  editor.command('bridle.practice.chooseMcpServers', async () =>
    (await import('./mcp-servers.ts')).pickMcpServers(editor),
  )
}
