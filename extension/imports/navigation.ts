import * as vscode from 'vscode'
import { nestedBytes, sectionsOf, type ImportNode } from '../../dsh-plugin/core/imports/index.ts'
import { formatBytes, t } from '../../dsh-plugin/core/text/index.ts'
import { rangeOf, sectionOf, uriOf } from './places.ts'
import type { ImportWorkspace } from './workspace.ts'

/** Where an import leads: its file or heading. There is nowhere to go when it is no file. */
export function destinationOf(workspace: ImportWorkspace, node: ImportNode): vscode.Location | undefined {
  if (node.kind !== 'file') return undefined
  const slug = sectionOf(node)
  const line = (slug && sectionsOf(workspace.disk, node.path).find((section) => section.slug === slug)?.line) || 1
  return new vscode.Location(uriOf(node.path), new vscode.Position(line - 1, 0))
}

export const definitionProvider = (workspace: ImportWorkspace): vscode.DefinitionProvider => ({
  provideDefinition: (document, position) =>
    workspace.importsIn(document, new vscode.Range(position, position)).flatMap((node) => {
      const to = destinationOf(workspace, node)
      return to ? { originSelectionRange: rangeOf(node.from), targetUri: to.uri, targetRange: to.range } : []
    }),
})

function sizeHint(node: ImportNode): string | undefined {
  if (node.status === 'over-budget' || node.status === 'too-deep') return t('skipped')
  if (node.content === undefined) return undefined
  const own = node.status === 'truncated' ? t('cut at {0}', formatBytes(node.bytes)) : formatBytes(node.bytes)
  const nested = nestedBytes(node)
  return nested ? `${own} + ${formatBytes(nested)}` : own
}

export const inlayProvider = (workspace: ImportWorkspace): vscode.InlayHintsProvider => ({
  onDidChangeInlayHints: workspace.onDidChange,
  provideInlayHints: (document, range) =>
    workspace.importsIn(document, range).flatMap((node) => {
      const hint = sizeHint(node)
      return hint ? Object.assign(new vscode.InlayHint(rangeOf(node.from).end, hint), { paddingLeft: true }) : []
    }),
})
