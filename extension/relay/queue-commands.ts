// Commands for the view and for the queue as a whole.
import { join } from 'node:path'
import * as vscode from 'vscode'
import { listQueues, textProblem } from '../../dsh-plugin/core/relay/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { plainLabel, type Editor } from '../shared/editor.ts'
import type { Board } from './board.ts'
import { tell } from './prompts.ts'

export async function setSearch(board: Board, search: string): Promise<void> {
  board.search = search.trim()
  board.refresh()
  await vscode.commands.executeCommand('setContext', 'bridle.relay.filtered', !!board.search)
}

export async function askFilter(board: Board): Promise<void> {
  const search = await vscode.window.showInputBox({
    title: t('Filter tasks'),
    prompt: t('Words from a title, description, tag, result, id or holder.'),
    value: board.search,
    validateInput: (text) => (text.trim() ? textProblem('search', text) : undefined),
  })
  if (search !== undefined) await setSearch(board, search)
}

export async function showProjects(board: Board, all: boolean): Promise<void> {
  board.allProjects = all
  board.refresh()
  await vscode.commands.executeCommand('setContext', 'bridle.relay.allProjects', all)
}

export async function switchQueue(editor: Editor, board: Board): Promise<void> {
  const choices = listQueues(editor.homes()).map(({ root, profiles }, index) => ({
    root: index ? root : undefined,
    label: index ? plainLabel(profiles.join(', ')) : t('Default queue'),
    description: root === board.relay.root ? t('current') : '',
    detail: plainLabel(root),
  }))
  const choice = await vscode.window.showQuickPick(choices, { placeHolder: t('Show which queue?') })
  if (choice) await board.switchQueue(choice.root)
}

const filters = { JSON: ['json'] }

export async function importQueue(board: Board): Promise<void> {
  const [uri] = (await vscode.window.showOpenDialog({ title: t('Import a queue.json'), filters })) ?? []
  if (!uri) return
  const { tasks, handoffs } = await board.relay.importFile(uri.fsPath)
  tell(t('Imported. New tasks: {0}. New handoffs: {1}.', tasks, handoffs))
}

export async function exportQueue(editor: Editor, board: Board): Promise<void> {
  const defaultUri = vscode.Uri.file(join(editor.homes().home, 'queue.json'))
  const uri = await vscode.window.showSaveDialog({ title: t('Export the queue'), defaultUri, filters })
  if (!uri) return
  await board.relay.exportFile(uri.fsPath)
  tell(t('Exported to {0}.', uri.fsPath))
}
