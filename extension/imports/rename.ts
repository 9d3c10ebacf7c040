import { basename, dirname, join, relative } from 'node:path'
import * as vscode from 'vscode'
import { rewriteImport } from '../../dsh-plugin/core/imports/index.ts'
import { isInside, realPath } from '../../dsh-plugin/core/paths/index.ts'
import type { Editor } from '../shared/editor.ts'
import { openFiles, pathRangeOf, realPathOf, uriOf } from './places.ts'
import type { ImportWorkspace } from './workspace.ts'

type MoveFollower = (files: vscode.FileRenameEvent['files']) => vscode.WorkspaceEdit

/** What moves is the name itself, even when it is a link. */
const located = ({ fsPath }: vscode.Uri): string => join(realPath(dirname(fsPath)), basename(fsPath))

/** Rewrites the imports of moved files, and those in them. */
export function createMoveFollower(editor: Editor, workspace: ImportWorkspace): MoveFollower {
  // The agent reads the disk, so a file that had no unsaved work is saved once its imports are rewritten.
  const toSave = new Set<string>()
  async function save(path: string): Promise<void> {
    const document = await vscode.workspace.openTextDocument(uriOf(path))
    if (document.isDirty) await document.save()
  }
  editor.own(
    vscode.workspace.onDidRenameFiles(() => {
      for (const path of toSave) save(path).catch(editor.logError)
      toSave.clear()
    }),
  )

  return (files) => {
    const moves = files.map(({ oldUri, newUri }) => ({ from: located(oldUri), to: located(newUri) }))
    function afterMove(path: string): string {
      const move = moves.find(({ from }) => isInside(path, from))
      return move ? join(move.to, relative(move.from, path)) : path
    }

    const edit = new vscode.WorkspaceEdit()
    const done = new Set<string>()
    toSave.clear()
    // Closed files are edited too, so their text must be today's.
    workspace.reload()
    for (const node of workspace.resolutions().flatMap(({ nodes }) => nodes)) {
      const { written, spelled, from, kind } = node
      const place = `${from.file}:${from.line}:${from.column}`
      if (!written || kind === 'missing' || done.has(place)) continue
      done.add(place)
      const rewrite = (at: (path: string) => string): string =>
        rewriteImport(editor.homes(), written, at(from.file), at(spelled))
      const path = rewrite(afterMove)
      if (path === rewrite((unmoved) => unmoved)) continue
      const document = openFiles().find(({ uri, isDirty }) => isDirty && realPathOf(uri) === from.file)
      edit.replace(document?.uri ?? uriOf(from.file), pathRangeOf(node), path)
      if (!document) toSave.add(afterMove(from.file))
    }
    return edit
  }
}
