// The engine names files by their real paths, and the editor by the paths through which they were opened.
import { join, relative } from 'node:path'
import * as vscode from 'vscode'
import type { ImportNode, Place } from '../../dsh-plugin/core/imports/index.ts'
import { isInside, realPath } from '../../dsh-plugin/core/paths/index.ts'

const realPaths = new WeakMap<vscode.Uri, string>()

export function realPathOf(uri: vscode.Uri): string {
  if (!realPaths.has(uri)) realPaths.set(uri, realPath(uri.fsPath))
  return realPaths.get(uri)!
}

export const openFiles = (): vscode.TextDocument[] =>
  vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === 'file')

export function uriOf(path: string): vscode.Uri {
  const folder = vscode.workspace.workspaceFolders?.find(({ uri }) => isInside(path, realPathOf(uri)))?.uri
  return vscode.Uri.file(folder ? join(folder.fsPath, relative(realPathOf(folder), path)) : path)
}

/** A problem of a whole file marks its line. */
export const rangeOf = ({ line, column, length }: Place): vscode.Range =>
  new vscode.Range(line - 1, column - 1, line - 1, column - 1 + (length || 1000))

/** The `@path` of an import, without its `#section`. */
export const pathRangeOf = ({ from, written = '' }: ImportNode): vscode.Range =>
  rangeOf({ ...from, length: written.length })

export const sectionOf = ({ label, from, written = '' }: ImportNode): string | undefined =>
  from.length > written.length ? label.slice(label.lastIndexOf('#') + 1) : undefined
