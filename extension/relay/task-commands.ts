// What a person does to one task. The engine decides what is allowed, and its refusal names who got there first.
import * as vscode from 'vscode'
import { oneLine, PRIORITIES, priorityLabel, projectName, type Task } from '../../dsh-plugin/core/relay/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { plainLabel } from '../shared/editor.ts'
import { workspaceProjects, type Board } from './board.ts'
import { priorityIcon } from './nodes.ts'
import { askText, candidates, offer, taskChoice, type Target } from './prompts.ts'

export async function finish(board: Board, { id, title }: Task): Promise<void> {
  const result = await askText('result', { title: oneLine(title), prompt: t('What came of it?') })
  if (result) await board.desk().finish(id, result)
}

/** Names the holder to the engine, so that someone who claims during the question keeps their claim. */
export async function forceRelease(board: Board, { id, title, claimedBy }: Task): Promise<void> {
  const detail = t('"{0}" goes back to the queue. A result that they send later is only kept in its history.', title)
  const question = t('End the claim of {0}?', claimedBy ?? '')
  if (!claimedBy || (await vscode.window.showWarningMessage(question, { modal: true, detail }, t('Force Release'))))
    await board.desk().release(id, claimedBy ?? undefined)
}

export async function setPriority(board: Board, task: Task): Promise<void> {
  const choices = PRIORITIES.map((priority) => ({
    priority,
    label: priorityLabel(priority),
    iconPath: priorityIcon(priority),
    description: priority === task.priority ? t('current') : '',
  }))
  const choice = await vscode.window.showQuickPick(choices, { title: oneLine(task.title), placeHolder: t('Priority') })
  if (choice) await board.desk().edit(task.id, { priority: choice.priority })
}

export async function setDependencies(board: Board, { id, title, dependsOn }: Task): Promise<void> {
  const { dependencies } = await board.desk().details(id)
  const others = (await candidates(board, {})).filter(
    (other) => other.id !== id && other.status !== 'done' && !dependsOn.includes(other.id),
  )
  const chosen = await vscode.window.showQuickPick(
    [...dependencies.map((task) => ({ ...taskChoice(task), picked: true })), ...others.map(taskChoice)],
    { title: oneLine(title), placeHolder: t('Which tasks must be done first?'), canPickMany: true },
  )
  if (chosen) await board.desk().edit(id, { dependsOn: chosen.map(({ task }) => task.id) })
}

async function chooseProject(board: Board): Promise<{ project: string | null } | undefined> {
  const projects = new Set([...workspaceProjects(), ...(await board.desk().projects()), null])
  return vscode.window.showQuickPick(
    [...projects].map((project) => ({ project, label: plainLabel(projectName(project)), description: project ?? '' })),
    { placeHolder: t('Move to which project?') },
  )
}

/** The tasks that an import leaves without a project, or that a moved repository leaves in its old one. */
async function chooseStrays(board: Board): Promise<string[]> {
  const here = workspaceProjects()
  const scope = [null, ...(await board.desk().projects()).filter((project) => !here.includes(project))]
  const choices = (await candidates(board, { scope })).map((task) => ({
    ...taskChoice(task),
    detail: plainLabel(projectName(task.project)),
  }))
  const options = { placeHolder: t('Choose the tasks to move'), canPickMany: true, matchOnDetail: true } as const
  return (await vscode.window.showQuickPick(choices, options))?.map(({ task }) => task.id) ?? []
}

export async function assignProject(board: Board, target: Target): Promise<void> {
  const ids = target?.taskId ? [target.taskId] : await chooseStrays(board)
  const choice = ids.length > 0 && (await chooseProject(board))
  if (choice) await board.desk().assign(ids, choice.project)
}

export async function deleteWithUndo(board: Board, { id, title }: Task): Promise<void> {
  const desk = board.desk()
  await desk.delete(id)
  if (await offer(t('Deleted "{0}".', oneLine(title)), t('Undo'))) await desk.restore(id)
}

export async function openSource({ link }: Task): Promise<void> {
  if (!link) return
  const selection = new vscode.Range(link.line - 1, 0, link.line - 1, 0)
  await vscode.window.showTextDocument(vscode.Uri.file(link.file), { selection })
}
