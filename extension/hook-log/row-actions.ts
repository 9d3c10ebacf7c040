import { basename, dirname, join, resolve } from 'node:path'
import * as vscode from 'vscode'
import {
  isLogName,
  rowAsText,
  type Client,
  type Filter,
  type Source,
  type ViewerService,
} from '../../dsh-plugin/core/hook-log/index.ts'
import { expandHome } from '../../dsh-plugin/core/paths/index.ts'
import { BridleError, t } from '../../dsh-plugin/core/text/index.ts'
import type { RowAction } from '../../webview/hook-log/messages.ts'
import { activeProject, type Editor } from '../shared/editor.ts'

export type OpenViewer = (source: Source, rowId?: string) => void

export function rowActions(
  editor: Editor,
  worker: Client<ViewerService>,
  open: OpenViewer,
): Record<RowAction, (id: string) => Promise<unknown>> {
  const allow = (command: string) => async (id: string) => {
    const [{ tool, arguments: input }, { workspace }] = await Promise.all([
      worker.ask('call', id),
      worker.ask('row', id),
    ])
    await vscode.commands.executeCommand(command, { call: { tool, arguments: input }, workspace })
  }
  return {
    allowOnce: allow('bridle.guard.allowOnce'),
    allowAlways: allow('bridle.guard.allowAlways'),
    async copy(id) {
      await vscode.env.clipboard.writeText(rowAsText((await worker.ask('row', id)).row))
      vscode.window.setStatusBarMessage(t('Copied the row.'), 2000)
    },
    async createTask(id) {
      const { row, file } = await worker.ask('row', id)
      const title = t('Look into {0}', [row.hook, row.target ?? row.point].filter(Boolean).join(': '))
      await vscode.commands.executeCommand('bridle.relay.create', {
        title,
        description: `${rowAsText(row)}\n\n${file}`,
      })
    },
    async openFile(id) {
      const { row, directory } = await worker.ask('row', id)
      const path = resolve(directory, expandHome(row.path ?? '', editor.homes().home))
      await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(path))
    },
    async openSession(id) {
      const { file, rowId } = await worker.ask('row', id)
      open({ kind: 'log', path: isLogName(basename(file)) ? dirname(file) : file }, rowId)
    },
  }
}

export async function exportRows(editor: Editor, worker: Client<ViewerService>, filter: Filter): Promise<void> {
  const defaultUri = vscode.Uri.file(join(activeProject() ?? editor.homes().home, 'hook-log.jsonl'))
  const target = await vscode.window.showSaveDialog({ defaultUri, filters: { 'JSON Lines': ['jsonl'] } })
  if (!target) return
  if (isLogName(basename(target.fsPath)))
    throw new BridleError('log-name', t('That is the name of a session log. Pick another one.'))
  await vscode.workspace.fs.writeFile(target, Buffer.from(await worker.ask('exportRows', filter)))
}
