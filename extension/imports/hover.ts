import * as vscode from 'vscode'
import {
  descendants,
  estimateTokens,
  formatShare,
  nestedBytes,
  type ImportNode,
  type Resolution,
} from '../../dsh-plugin/core/imports/index.ts'
import { formatBytes, t } from '../../dsh-plugin/core/text/index.ts'
import { rangeOf } from './places.ts'
import type { ImportWorkspace } from './workspace.ts'

const BAR_WIDTH = 32

/** The budget as a line of blocks: this file, what it imports, other files, and what is left. */
function bar(own: number, nested: number, { used, budget }: Resolution): string {
  const cells = (bytes: number): number => bytes && Math.max(1, Math.round((BAR_WIDTH * bytes) / budget))
  const filled = '█'.repeat(cells(own)) + '▓'.repeat(cells(nested)) + '░'.repeat(cells(used - own - nested))
  return filled.padEnd(BAR_WIDTH, '·')
}

/** In brief, since the editor shows the problem's full message in the same hover. */
const verdicts = (): Partial<Record<ImportNode['status'], string>> => ({
  instructions: t('DSH loads this file itself, so it takes nothing from the budget.'),
  truncated: t('Cut at the limit for one file.'),
  'over-budget': t('Skipped: it does not fit the budget.'),
  'too-deep': t('Skipped: it is nested too deep.'),
  missing: t('Skipped: the file is missing.'),
  'missing-section': t('Skipped: the heading is missing.'),
  'outside-project': t('Skipped: it is outside the project.'),
  'secret-file': t('Skipped: it may hold credentials.'),
  'not-text': t('Skipped: it is not text.'),
  folder: t('Skipped: it is a folder.'),
  duplicate: t('Counted once, at its first import.'),
  cycle: t('Counted once, at its first import.'),
})

function describe(node: ImportNode, resolution: Resolution): vscode.MarkdownString {
  const { used, budget } = resolution
  const text = new vscode.MarkdownString().appendCodeblock(node.path, 'text')
  const paragraph = (plain: string): vscode.MarkdownString => text.appendText(plain).appendMarkdown('\n\n')
  const line = (symbol: string, plain: string): vscode.MarkdownString =>
    text.appendMarkdown(`\`${symbol}\` `).appendText(plain).appendMarkdown('  \n')

  const nested = nestedBytes(node)
  const verdict = verdicts()[node.status]
  if (verdict) paragraph(verdict)
  if (node.masked) paragraph(t('Credentials in this file are masked.'))
  text.appendMarkdown(`\`${bar(node.bytes, nested, resolution)}\`\n\n`)
  if (node.content !== undefined)
    line(
      '█',
      t(
        '{0}, about {1} tokens: {2} of the budget',
        formatBytes(node.bytes),
        estimateTokens(node.content),
        formatShare(node.bytes, budget),
      ),
    )
  if (nested) {
    const tokens = descendants(node).reduce((sum, { content = '' }) => sum + estimateTokens(content), 0)
    line('▓', t('Its imports add {0}, about {1} tokens: {2}', formatBytes(nested), tokens, formatShare(nested, budget)))
  }
  const others = used - node.bytes - nested
  if (others) line('░', t('Other files take {0}: {1}', formatBytes(others), formatShare(others, budget)))
  return line('·', t('{0} is left of the {1} budget', formatBytes(budget - used), formatBytes(budget)))
}

export const hoverProvider = (workspace: ImportWorkspace): vscode.HoverProvider => ({
  provideHover(document, position) {
    const [node] = workspace.importsIn(document, new vscode.Range(position, position))
    return node && new vscode.Hover(describe(node, workspace.member(document.uri)!.resolution), rangeOf(node.from))
  },
})
