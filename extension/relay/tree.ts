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

/** Redraws these rows and their children, or else everything. */
export type Redraw = (nodes?: Node[]) => void

export interface Tree {
  roots(): Promise<Node[]>
  showMore(group: string): void
}

const idsOf = (nodes: Node[]): string => nodes.map(({ item }) => item.id).join()

/** Keeps the view's rows, badge and message in step with the board. */
export function startTree(editor: Editor, board: Board, view: vscode.TreeView<Node>, redraw: Redraw): Tree {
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

  /** Redraws only the groups that changed. Says whether any did. */
  function replaceRows(rows: Node[]): boolean {
    const shown = roots
    if (!shown || idsOf(shown) !== idsOf(rows)) {
      roots = rows
      if (shown) redraw()
      return !!shown
    }
    // The editor knows a row by its identity, so a changed one is updated in place.
    const changed = shown.flatMap((node, index) =>
      JSON.stringify(node) === JSON.stringify(rows[index]) ? [] : Object.assign(node, rows[index]),
    )
    if (changed.length) redraw(changed)
    return changed.length > 0
  }

  /** Says whether the editor was told to redraw. */
  async function show(): Promise<boolean> {
    const { rows, ready, notes } = await read()
    const newRows = !!rows && replaceRows(rows)
    firstRows.resolve()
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
