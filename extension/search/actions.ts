// What can be done with a file that was found.
import { dirname } from 'node:path'
import * as vscode from 'vscode'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { Typed } from './typed.ts'

export type Action = 'open' | 'openToSide' | 'reveal' | 'copyPath' | 'insertImport'

export interface ActionButton extends vscode.QuickInputButton {
  action: Action
}

/** The Markdown file in front, if any. Some have another language id, so the path decides. */
function importingEditor(): vscode.TextEditor | undefined {
  const active = vscode.window.activeTextEditor
  return active?.document.uri.scheme === 'file' && /\.(md|markdown)$/i.test(active.document.fileName)
    ? active
    : undefined
}

export function actionButtons(): ActionButton[] {
  const button = (action: Action, icon: string, tooltip: string): ActionButton => ({
    action,
    tooltip,
    iconPath: new vscode.ThemeIcon(icon),
  })
  return [
    ...(importingEditor() ? [button('insertImport', 'mention', t('Insert as @import'))] : []),
    button('copyPath', 'copy', t('Copy path')),
    button('reveal', 'folder-opened', t('Reveal')),
    button('openToSide', 'split-horizontal', t('Open to the side')),
  ]
}

/** `vscode.open` also handles images and other files that are no text. */
function open(file: vscode.Uri, { line, column = 1 }: Typed, viewColumn?: vscode.ViewColumn): Thenable<unknown> {
  const selection = line ? new vscode.Range(line - 1, column - 1, line - 1, column - 1) : undefined
  return vscode.commands.executeCommand('vscode.open', file, { preview: false, selection, viewColumn })
}

async function reveal(file: vscode.Uri, typed: Typed): Promise<unknown> {
  if (vscode.workspace.getWorkspaceFolder(file)) return vscode.commands.executeCommand('revealInExplorer', file)
  if (!vscode.env.remoteName) return vscode.commands.executeCommand('revealFileInOS', file)
  // A remote machine has no file manager here, so the editor's own file dialog shows the folder.
  const [chosen] = (await vscode.window.showOpenDialog({ defaultUri: vscode.Uri.file(dirname(file.fsPath)) })) ?? []
  return chosen && open(chosen, { query: typed.query })
}

async function insertImport(file: vscode.Uri): Promise<void> {
  const { formatImportPath } = await import('../../dsh-plugin/core/imports/index.ts')
  const target = importingEditor()
  if (!target) return
  const { document, selection } = target
  // An import is a word of its own.
  const before = document.lineAt(selection.start).text.slice(0, selection.start.character)
  const after = document.lineAt(selection.end).text.slice(selection.end.character)
  const typedAt = /(^|\s)@$/.test(before)
  const text = formatImportPath(document.fileName, file.fsPath).slice(typedAt ? 1 : 0)
  const spaced = `${/\S$/.test(before) && !typedAt ? ' ' : ''}${text}${/^\S/.test(after) ? ' ' : ''}`
  await target.insertSnippet(new vscode.SnippetString().appendText(spaced), selection)
}

export function runAction(action: Action, path: string, typed: Typed): Thenable<unknown> {
  const file = vscode.Uri.file(path)
  if (action === 'copyPath') return vscode.env.clipboard.writeText(path)
  if (action === 'insertImport') return insertImport(file)
  if (action === 'reveal') return reveal(file, typed)
  return open(file, typed, action === 'openToSide' ? vscode.ViewColumn.Beside : undefined)
}
