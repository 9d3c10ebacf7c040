import * as vscode from 'vscode'
import type { Editor } from '../shared/editor.ts'
import type { Node } from './nodes.ts'

const COMMANDS = [
  'create',
  'createFromSelection',
  'writeHandoff',
  'open',
  'edit',
  'claim',
  'claimNext',
  'finish',
  'release',
  'forceRelease',
  'setPriority',
  'setDependencies',
  'assignProject',
  'delete',
  'restore',
  'reopen',
  'runInDsh',
  'openHookLog',
  'openSource',
  'copyId',
  'filter',
  'clearFilter',
  'showAllProjects',
  'showThisProject',
  'showMore',
  'switchQueue',
  'refresh',
  'import',
  'export',
] as const

export interface Sidebar {
  roots(): Promise<Node[]>
  commands: Record<(typeof COMMANDS)[number], (argument: never) => unknown>
}

/** The badge is for a sidebar that is closed, so it cannot wait for the first use; it waits for start-up to pass. */
const BADGE_DELAY_MS = 1500

export function registerRelay(editor: Editor): void {
  const changed = editor.own(new vscode.EventEmitter<Node[] | undefined>())
  const view: vscode.TreeView<Node> = editor.own(
    vscode.window.createTreeView<Node>('bridle.tasks', {
      treeDataProvider: {
        onDidChangeTreeData: changed.event,
        getChildren: async (node) => node?.children ?? (await sidebar()).roots(),
        getTreeItem: (node) => node.item,
      },
    }),
  )
  const start = async (): Promise<Sidebar> =>
    (await import('./start.ts')).startSidebar(editor, view, (nodes) => changed.fire(nodes))
  let started: Promise<Sidebar> | undefined
  const sidebar = (): Promise<Sidebar> => (started ??= start())

  for (const name of COMMANDS)
    editor.command(`bridle.relay.${name}`, async (argument: never) => (await sidebar()).commands[name](argument))
  const timer = setTimeout(() => void sidebar().catch(editor.logError), BADGE_DELAY_MS)
  editor.own({ dispose: () => clearTimeout(timer) })
}
