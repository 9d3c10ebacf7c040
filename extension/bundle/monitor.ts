import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import * as vscode from 'vscode'
import { profileStates, stateFolders, type ProfileState } from '../../dsh-plugin/core/bundle/index.ts'
import { pruneStatuses } from '../../dsh-plugin/core/status/index.ts'
import type { Editor } from '../shared/editor.ts'
import { watchFiles } from '../shared/watch.ts'

export interface Monitor {
  /** Reads every profile's state again. */
  refresh: () => ProfileState[]
}

const SETTLE_MS = 100
/** A new watcher misses what happens while it starts. */
const WATCHER_START_MS = 1000

/** Follows the profiles' states by their files, without polling. */
export function createMonitor(
  editor: Editor,
  onChange: (states: ProfileState[], before: ProfileState[]) => void,
): Monitor {
  const watchers = new Map<string, vscode.Disposable>()
  let states: ProfileState[] = []
  let settling: NodeJS.Timeout | undefined

  function refreshSoon(): void {
    settling ??= setTimeout(() => {
      settling = undefined
      try {
        refresh()
        pruneStatuses(editor.homes())
      } catch (error) {
        editor.logError(error)
      }
    }, SETTLE_MS)
  }

  function rewatch(): void {
    // Each folder's parent is watched too, so a missing one is picked up when it appears.
    const wanted = stateFolders(editor.homes()).filter(
      (folder) => folder === editor.homes().dshHome || existsSync(folder),
    )
    for (const [folder, watcher] of watchers) {
      if (wanted.includes(folder)) continue
      watcher.dispose()
      watchers.delete(folder)
    }
    const added = wanted.filter((folder) => !watchers.has(folder))
    for (const folder of added) watchers.set(folder, watchFiles(folder, '*', refreshSoon))
    if (added.length) setTimeout(refreshSoon, WATCHER_START_MS)
  }

  function refresh(): ProfileState[] {
    const before = states
    rewatch()
    states = profileStates(editor.homes())
    if (!isDeepStrictEqual(states, before)) onChange(states, before)
    return states
  }

  editor.own({ dispose: () => (clearTimeout(settling), watchers.forEach((watcher) => watcher.dispose())) })
  editor.own(editor.onDidChangeHomes(refreshSoon))
  // A killed DSH changes no file, so we look again at the moments when the user may have ended one.
  editor.own(vscode.window.onDidChangeWindowState(({ active }) => active && refreshSoon()))
  editor.own(vscode.window.onDidCloseTerminal(refreshSoon))
  editor.own(vscode.window.onDidEndTerminalShellExecution(refreshSoon))
  return { refresh }
}
