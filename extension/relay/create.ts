import { dirname } from 'node:path'
import * as vscode from 'vscode'
import { LIMITS, oneLine, shorten, type SourceLink, type Task } from '../../dsh-plugin/core/relay/index.ts'
import { maskSecrets } from '../../dsh-plugin/core/secrets/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { Board } from './board.ts'
import { askText, offer } from './prompts.ts'

const SUGGESTED_TITLE_LENGTH = 80

export interface Draft {
  title?: string
  description?: string
}

/** Asks for the title and adds the task. A draft that is too long is cut, since the user did not type it. */
export async function createTask(board: Board, draft?: Draft | null, link?: SourceLink): Promise<Task | undefined> {
  const title = await askText('title', {
    title: t('New task'),
    prompt: t('What is to be done?'),
    value: shorten(oneLine(draft?.title ?? ''), LIMITS.title),
  })
  if (!title) return undefined
  const description = shorten(draft?.description ?? '', LIMITS.description)
  const inWorkspace = link && vscode.workspace.getWorkspaceFolder(vscode.Uri.file(link.file))
  return board.desk(inWorkspace ? dirname(link.file) : undefined).push({ title: title.trim(), description, link })
}

/** The selection, or the cursor's line, becomes the description. Agents will read it, so keys are masked. */
export async function createFromSelection(board: Board): Promise<Task | undefined> {
  if (!vscode.window.activeTextEditor) return createTask(board)
  const { document, selection } = vscode.window.activeTextEditor
  const text = maskSecrets(document.getText(selection.isEmpty ? document.lineAt(selection.start).range : selection))
  const link =
    document.uri.scheme === 'file' ? { file: document.uri.fsPath, line: selection.start.line + 1 } : undefined
  const place = link ? `${vscode.workspace.asRelativePath(link.file, false)}:${link.line}\n\n` : ''
  const firstLine = text.trim().split('\n', 1)[0]!
  const title = firstLine.replace(/^[\s/*#;<!-]*((TODO|FIXME)\b[:：\s]*)?/, '')
  return createTask(board, { title: shorten(title, SUGGESTED_TITLE_LENGTH), description: place + text }, link)
}

/** With the sidebar closed, nothing else would show that it worked. */
export async function confirmCreated({ id, title }: Task): Promise<void> {
  if (await offer(t('Added "{0}".', title), t('Open')))
    await vscode.commands.executeCommand('bridle.relay.open', { taskId: id })
}

export async function writeHandoff(board: Board): Promise<void> {
  const prompt = t('Where things stand and what comes next. New sessions in this project are told.')
  const summary = await askText('summary', { title: t('Write a handoff'), prompt })
  if (summary) await board.desk().writeHandoff(summary)
}
