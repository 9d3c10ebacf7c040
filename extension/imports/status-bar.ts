import * as vscode from 'vscode'
import { formatShare } from '../../dsh-plugin/core/imports/index.ts'
import { formatBytes, t } from '../../dsh-plugin/core/text/index.ts'
import type { Editor } from '../shared/editor.ts'
import type { ImportWorkspace } from './workspace.ts'

/** The session's total, while an instruction file or an imported one is in front. */
export function showStatus(editor: Editor, workspace: ImportWorkspace): void {
  const item = editor.own(vscode.window.createStatusBarItem('bridle.imports', vscode.StatusBarAlignment.Right, 101))
  item.name = t('Imports')
  item.command = 'bridle.imports.preview'
  let shown = false

  function update(): void {
    const member = workspace.member(vscode.window.activeTextEditor?.document.uri)
    if (shown !== !!member) void vscode.commands.executeCommand('setContext', 'bridle.imports.inUse', (shown = !shown))
    if (!member) return item.hide()
    const { used, budget, nodes } = member.resolution
    const short = nodes.some(({ status }) => status === 'over-budget' || status === 'truncated')
    item.text = `$(${short ? 'warning' : 'mention'}) ${formatBytes(used)} / ${formatBytes(budget)}`
    item.tooltip = t('Imports take {0} of the budget. Click to see what the agent is given.', formatShare(used, budget))
    item.show()
  }

  editor.own(workspace.onDidChange(update))
  editor.own(vscode.window.onDidChangeActiveTextEditor(update))
}
