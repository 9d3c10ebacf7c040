import * as vscode from 'vscode'
import { bridleFolder, ensurePrivateFolder } from '../../dsh-plugin/core/paths/index.ts'
import { activeProject, type Editor } from '../shared/editor.ts'
import { watchFiles } from '../shared/watch.ts'
import { allRows, type Row, type RuleRow } from './rows.ts'

export interface RulesView {
  rows(): Row[]
}

/** Keeps the Rules view in step with the settings, the cards, the pauses and the active project. */
export function openRulesView(editor: Editor, refresh: () => void): RulesView {
  let shown: { project: string | undefined; folder: string; watchers: vscode.Disposable } | undefined
  let pauseEnds: NodeJS.Timeout | undefined
  editor.own({ dispose: () => (shown?.watchers.dispose(), clearTimeout(pauseEnds)) })
  editor.own(editor.onDidChangeHomes(refresh))
  editor.own(vscode.workspace.onDidChangeWorkspaceFolders(refresh))
  editor.own(vscode.window.onDidChangeActiveTextEditor(() => activeProject() !== shown?.project && refresh()))

  function follow(project: string | undefined): void {
    const folder = bridleFolder(editor.homes())
    if (shown && shown.project === project && shown.folder === folder) return
    shown?.watchers.dispose()
    const watchers = [
      watchFiles(ensurePrivateFolder(folder), '{config.yml,cards,cards/*,grants,grants/pause-*}', refresh),
    ]
    if (project) watchers.push(watchFiles(project, '{.dsh,.dsh/bridle.yml,.dsh/cards,.dsh/cards/*}', refresh))
    shown = { project, folder, watchers: vscode.Disposable.from(...watchers) }
  }

  return {
    rows() {
      const project = activeProject()
      follow(project)
      const rows = allRows(editor.homes(), project)
      const ends = rows.flatMap((row) => (row as RuleRow).pausedUntil ?? [])
      clearTimeout(pauseEnds)
      if (ends.length) pauseEnds = setTimeout(refresh, Math.min(...ends) - Date.now() + 1)
      return rows
    },
  }
}
