import * as vscode from 'vscode'
import type { Handoff, Task, TaskQuery } from '../../dsh-plugin/core/relay/index.ts'
import type { Editor } from '../shared/editor.ts'
import { Board } from './board.ts'
import { confirmCreated, createFromSelection, createTask, writeHandoff, type Draft } from './create.ts'
import { createDetailsPage } from './details-page.ts'
import type { Sidebar } from './index.ts'
import type { Node } from './nodes.ts'
import { chooseTask, type Target } from './prompts.ts'
import { askFilter, exportQueue, importQueue, setSearch, showProjects, switchQueue } from './queue-commands.ts'
import * as act from './task-commands.ts'
import { startTree, type Redraw } from './tree.ts'

const READY: TaskQuery = { status: 'open', blocked: false, order: 'urgent' }
const MINE: TaskQuery = { status: 'claimed', mine: true }
const OTHERS: TaskQuery = { status: 'claimed', mine: false }

export function startSidebar(editor: Editor, view: vscode.TreeView<Node>, redraw: Redraw): Sidebar {
  const board = editor.own(new Board(editor))
  const tree = startTree(editor, board, view, redraw)
  const openPage = createDetailsPage(editor, board)

  /** A command that acts on its target, or asks for one among the tasks that `query` finds. */
  const onTask = (query: TaskQuery, run: (task: Task) => unknown) => async (target: Target) => {
    const task = await chooseTask(board, target, query)
    if (task) await run(task)
  }
  const openTask = onTask({}, ({ id }) => openPage({ taskId: id }))
  const created = (task: Task | undefined): void => {
    if (task && !view.visible) confirmCreated(task).catch(editor.logError)
  }

  return {
    roots: () => tree.roots(),
    commands: {
      create: async (draft?: Draft) => created(await createTask(board, draft)),
      createFromSelection: async () => created(await createFromSelection(board)),
      writeHandoff: () => writeHandoff(board),
      open: (target: Target & { handoff?: Handoff }) =>
        target?.handoff ? openPage({ handoff: target.handoff }) : openTask(target),
      edit: onTask({}, ({ id }) => openPage({ taskId: id, editing: true })),
      claim: onTask(READY, ({ id }) => board.desk().claim(id)),
      claimNext: async () => openPage({ taskId: (await board.desk().claim()).id }),
      finish: onTask(MINE, (task) => act.finish(board, task)),
      release: onTask(MINE, ({ id }) => board.desk().release(id)),
      forceRelease: onTask(OTHERS, (task) => act.forceRelease(board, task)),
      setPriority: onTask({}, (task) => act.setPriority(board, task)),
      setDependencies: onTask({ status: 'open' }, (task) => act.setDependencies(board, task)),
      assignProject: (target: Target) => act.assignProject(board, target),
      delete: onTask({}, (task) => act.deleteWithUndo(board, task)),
      restore: onTask({ status: 'deleted' }, ({ id }) => board.desk().restore(id)),
      reopen: onTask({ status: 'done' }, ({ id }) => board.desk().reopen(id)),
      runInDsh: onTask(READY, async (task) => (await import('./run-in-dsh.ts')).runInDsh(editor, board, task)),
      openHookLog: onTask(OTHERS, ({ claimedBy }) =>
        vscode.commands.executeCommand('bridle.hookLog.openSession', claimedBy),
      ),
      openSource: onTask({}, act.openSource),
      copyId: onTask({}, ({ id }) => vscode.env.clipboard.writeText(id)),
      filter: () => askFilter(board),
      clearFilter: () => setSearch(board, ''),
      showAllProjects: () => showProjects(board, true),
      showThisProject: () => showProjects(board, false),
      showMore: (group: string) => tree.showMore(group),
      switchQueue: () => switchQueue(editor, board),
      refresh: () => board.refresh(),
      import: () => importQueue(board),
      export: () => exportQueue(editor, board),
    },
  }
}
