import { basename } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import * as vscode from 'vscode'
import { relayRoot } from '../../dsh-plugin/core/relay/index.ts'
import { errorMessage, t } from '../../dsh-plugin/core/text/index.ts'
import type { Editor } from '../shared/editor.ts'
import type { Board } from './board.ts'
import { readGroups } from './groups.ts'
import type { Node } from './nodes.ts'

/** The editor shows a change at once only after 200 ms without one; a steady stream would never show. */
const PAUSE_AFTER_REDRAW_MS = 205
const PAUSE_AFTER_READ_MS = 20
const AGE_STEP_MS = 60_000
const PAGE_SIZE = 50

export interface Tree {
  roots(): Promise<Node[]>
  showMore(group: string): void
}

/** Keeps the view's rows, badge and message in step with the board. */
export function startTree(editor: Editor, board: Board, view: vscode.TreeView<Node>, redraw: () => void): Tree {
  const limits = new Map<string, number>()
  const limitOf = (group: string): number => limits.get(group) ?? PAGE_SIZE
  const firstRows = Promise.withResolvers<void>()
  let roots: Node[] | undefined
  let outdated = false
  let updating = false
  let timer: NodeJS.Timeout | undefined

  /** Rows age and claims go stale without a write. Nobody is looking while the window is idle. */
  async function planNextUpdate(): Promise<void> {
    const leaseEnd = await board.desk().nextLeaseEnd()
    const aging = view.visible && vscode.window.state.active && roots?.length
    const delay = Math.min(leaseEnd ? leaseEnd - Date.now() : Infinity, aging ? AGE_STEP_MS : Infinity)
    clearTimeout(timer)
    if (delay < Infinity) timer = setTimeout(update, Math.min(delay, 2 ** 31 - 1))
  }

  async function read(): Promise<{ rows?: Node[]; ready: number; notes: string[] }> {
    try {
      board.follow()
      const rows = view.visible || !roots ? await readGroups(board, limitOf) : undefined
      const ready = await board.desk().countReady(board.scope())
      const filter = board.search ? [t('Filter: {0}', board.search)] : []
      return { rows, ready, notes: [...filter, ...board.relay.importProblems()] }
    } catch (error) {
      return { rows: [], ready: 0, notes: [errorMessage(error)] }
    }
  }

  /** Says whether the editor was told to redraw. */
  async function show(): Promise<boolean> {
    const { rows, ready, notes } = await read()
    const newRows = !!roots && !!rows && JSON.stringify(rows) !== JSON.stringify(roots)
    if (newRows || !roots) roots = rows
    firstRows.resolve()
    if (newRows) redraw()
    const message = notes.join('\n')
    const newMessage = message !== (view.message ?? '')
    if (newMessage) view.message = message || undefined

    const { root } = board.relay
    const queue = root === relayRoot(editor.homes()) ? [] : [basename(root)]
    view.description = [...(board.allProjects ? [t('All projects')] : []), ...queue].join(' · ')
    view.badge = { value: ready, tooltip: t('Ready tasks: {0}', ready) }
    return newRows || newMessage
  }

  async function catchUp(): Promise<void> {
    for (updating = true; outdated;) {
      outdated = false
      const pause = sleep((await show()) ? PAUSE_AFTER_REDRAW_MS : PAUSE_AFTER_READ_MS)
      // A queue that cannot be read has just said so in the view.
      await Promise.all([pause, planNextUpdate().catch(() => {})])
    }
  }

  function update(): void {
    outdated = true
    if (!updating)
      void catchUp()
        .catch(editor.logError)
        .finally(() => (updating = false))
  }

  editor.own(
    vscode.Disposable.from(
      board.onDidChange(update),
      view.onDidChangeVisibility(update),
      vscode.window.onDidChangeWindowState(({ active }) => active && update()),
      { dispose: () => clearTimeout(timer) },
    ),
  )
  update()

  return {
    roots: async () => (await firstRows.promise, roots!),
    showMore(group) {
      limits.set(group, 2 * limitOf(group))
      update()
    },
  }
}
