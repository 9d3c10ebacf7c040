import { basename, dirname } from 'node:path'
import * as vscode from 'vscode'
import { listLogs, readHookRows } from '../../dsh-plugin/core/hook-log/index.ts'
import type { Editor } from '../shared/editor.ts'
import { mountWebview } from '../shared/webview.ts'

export function registerHookLog(editor: Editor): void {
  function show(file: string | undefined): void {
    if (!file) return
    const { webview } = vscode.window.createWebviewPanel('bridle.hookLog', 'Hook Log', vscode.ViewColumn.Active)
    webview.onDidReceiveMessage(() => webview.postMessage(readHookRows(file)))
    mountWebview(editor, webview, 'hook-log')
  }
  editor.command('bridle.hookLog.open', async () =>
    show(await vscode.window.showQuickPick(listLogs(editor.homes()), { title: 'Session' })),
  )
  editor.command('bridle.hookLog.openSession', (id: string) =>
    show(listLogs(editor.homes()).findLast((file) => basename(dirname(file)) === id)),
  )
}
