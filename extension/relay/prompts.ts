// Questions and notices. Task text goes only where the editor shows it as plain text.
import * as vscode from 'vscode'
import {
  holderNote,
  oneLine,
  stageLabel,
  stageOf,
  textProblem,
  type Task,
  type TaskQuery,
} from '../../dsh-plugin/core/relay/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { plainLabel, plainNotice } from '../shared/editor.ts'
import type { Board } from './board.ts'
import { priorityIcon } from './nodes.ts'

const MOST_CHOICES = 2000

/** A row of the tree or a message of the details page; absent when a command comes from the palette. */
export type Target = { taskId?: string } | null | undefined

export const askText = (
  field: 'title' | 'result' | 'summary',
  options: vscode.InputBoxOptions,
): Thenable<string | undefined> =>
  vscode.window.showInputBox({ ignoreFocusOut: true, validateInput: (text) => textProblem(field, text), ...options })

/** Says whether the user chose the action. */
export const offer = async (message: string, action: string): Promise<boolean> =>
  action === (await vscode.window.showInformationMessage(plainNotice(message), action))

export const tell = (message: string): void => void vscode.window.showInformationMessage(plainNotice(message))

export const taskChoice = (task: Task): vscode.QuickPickItem & { task: Task } => ({
  task,
  label: plainLabel(oneLine(task.title)),
  description: plainLabel(`${stageLabel(stageOf(task))} · ${holderNote(task)} · ${task.id}`),
  iconPath: priorityIcon(task.priority),
})

export const candidates = async (board: Board, query: TaskQuery): Promise<Task[]> =>
  (await board.desk().list({ scope: board.scope(), limit: MOST_CHOICES, ...query })).tasks

/** The target as it is now, or else the user's choice among the tasks that `query` finds. */
export async function chooseTask(board: Board, target: Target, query: TaskQuery): Promise<Task | undefined> {
  if (target?.taskId) return (await board.desk().details(target.taskId)).task
  const tasks = await candidates(board, query)
  if (!tasks.length) return void tell(t('There is no task to do this with.'))
  const options = { placeHolder: t('Choose a task'), matchOnDescription: true }
  return (await vscode.window.showQuickPick(tasks.map(taskChoice), options))?.task
}
