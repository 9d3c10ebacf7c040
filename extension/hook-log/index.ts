import * as vscode from 'vscode'
import { listLogs, readHookRows } from '../../dsh-plugin/core/hook-log/index.ts'
import type { Editor } from '../shared/editor.ts'
import { mountWebview } from '../shared/webview.ts'

export function registerHookLog(editor: Editor): void {
  editor.command('bridle.hookLog.open', async () => {
    const file = await vscode.window.showQuickPick(listLogs(editor.homes()), { title: 'Session' })
    if (!file) return
    const { webview } = vscode.window.createWebviewPanel('bridle.hookLog', 'Hook Log', vscode.ViewColumn.Active)
    webview.onDidReceiveMessage(() => webview.postMessage(readHookRows(file)))
    mountWebview(editor, webview, 'hook-log')
  })
}
