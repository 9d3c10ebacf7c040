import * as vscode from 'vscode'
import { STOCK_NAMES } from '../../dsh-plugin/core/imports/index.ts'
import { isInside } from '../../dsh-plugin/core/paths/index.ts'
import type { Editor } from '../shared/editor.ts'
import { watchFiles } from '../shared/watch.ts'
import { realPathOf } from './places.ts'
import { isInstructionFile, type ImportWorkspace } from './workspace.ts'

const SETTLE_MS = 30
const MAX_INSTRUCTION_FILES = 2000
const FOREIGN_FOLDERS = ['node_modules', '.git', '.venv', 'venv', 'site-packages', 'vendor']

const isForeign = (uri: vscode.Uri): boolean =>
  vscode.workspace
    .asRelativePath(uri, false)
    .split('/')
    .some((part) => FOREIGN_FOLDERS.includes(part))

/** The workspace's own files that match a pattern. */
export const findOwnFiles = (
  pattern: string,
  limit: number,
  token?: vscode.CancellationToken,
): Thenable<vscode.Uri[]> => vscode.workspace.findFiles(pattern, `**/{${FOREIGN_FOLDERS.join()}}/**`, limit, token)

/** Feeds edits and changes on disk to the workspace. It resolves once the instruction files have been found. */
export async function keepUpToDate(editor: Editor, workspace: ImportWorkspace): Promise<void> {
  let timer: NodeJS.Timeout | undefined
  let mustSearch = false
  let searches = 0

  async function search(): Promise<void> {
    const mine = ++searches
    const found = await findOwnFiles(`**/{${STOCK_NAMES.join()}}`, MAX_INSTRUCTION_FILES)
    if (mine === searches) workspace.reload(found)
  }

  function reloadSoon(withSearch: boolean): void {
    mustSearch ||= withSearch
    timer ??= setTimeout(() => {
      timer = undefined
      if (mustSearch) search().catch(editor.logError)
      mustSearch = false
      workspace.reload()
    }, SETTLE_MS)
  }

  function onFileEvent(uri: vscode.Uri): void {
    const isNew = isInstructionFile(uri) && !workspace.member(uri) && !isForeign(uri)
    if (isNew || (!timer && workspace.disk.isAffectedBy(uri.fsPath))) reloadSoon(isNew)
  }

  // Each workspace folder is watched as a whole, and any other folder that was looked into by itself.
  const watchers = new Map<string, vscode.Disposable>()
  function updateWatchers(): void {
    workspace.resolutions()
    const roots = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri)
    const others = workspace.disk.folders.filter((folder) => !roots.some((root) => isInside(folder, realPathOf(root))))
    const wanted = new Set([...roots.map(({ fsPath }) => fsPath), ...others])
    for (const [folder, watcher] of watchers) if (!wanted.has(folder) && watchers.delete(folder)) watcher.dispose()
    for (const folder of wanted)
      if (!watchers.has(folder))
        watchers.set(folder, watchFiles(folder, others.includes(folder) ? '*' : '**', onFileEvent))
  }

  function onOpenOrClose(document: vscode.TextDocument): void {
    if (document.uri.scheme !== 'file') return
    workspace.edited(document)
    if (isInstructionFile(document.uri)) workspace.listFolders()
  }

  const { workspace: events, window } = vscode
  editor.own(
    vscode.Disposable.from(
      workspace.onDidChange(updateWatchers),
      events.onDidChangeTextDocument(({ document }) => document.uri.scheme === 'file' && workspace.edited(document)),
      events.onDidOpenTextDocument(onOpenOrClose),
      events.onDidCloseTextDocument(onOpenOrClose),
      events.onDidSaveTextDocument(({ uri }) => workspace.disk.isAffectedBy(uri.fsPath) && workspace.reload()),
      events.onDidRenameFiles(() => reloadSoon(true)),
      events.onDidChangeWorkspaceFolders(() => reloadSoon(true)),
      editor.onDidChangeHomes(() => reloadSoon(false)),
      // Watchers miss excluded folders and some network drives.
      window.onDidChangeWindowState(({ focused }) => focused && reloadSoon(false)),
      { dispose: () => (clearTimeout(timer), watchers.forEach((watcher) => void watcher.dispose())) },
    ),
  )
  workspace.listFolders()
  await search()
}
