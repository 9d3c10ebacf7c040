import * as vscode from 'vscode'
import { loadAdapter } from '../../dsh-plugin/core/practice/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { Editor } from '../shared/editor.ts'

let plansShown = 0

/** A read-only document, so that closing it asks nothing. */
async function showPlan(editor: Editor, plugin: string, text: string): Promise<void> {
  const scheme = `bridle-plan-${++plansShown}`
  editor.own(vscode.workspace.registerTextDocumentContentProvider(scheme, { provideTextDocumentContent: () => text }))
  await vscode.window.showTextDocument(vscode.Uri.from({ scheme, path: `/${t('Import of {0}', plugin)}` }))
}

async function askForFolder(): Promise<vscode.Uri | undefined> {
  const chosen = await vscode.window.showOpenDialog({
    title: t("Choose a Claude Code plugin's folder"),
    openLabel: t('Preview Import'),
    canSelectFolders: true,
    canSelectFiles: false,
  })
  return chosen?.[0]
}

export async function importPlugin(editor: Editor, given?: vscode.Uri): Promise<void> {
  const folder = given ?? (await askForFolder())
  if (!folder) return
  const { applyImport, changesOf, describeImport, planImport } = await loadAdapter()
  const plan = planImport(editor.homes(), folder.fsPath)
  await showPlan(editor, plan.plugin, describeImport(plan))

  const count = changesOf(plan).length
  if (!count) return void vscode.window.showInformationMessage(t('Nothing to write.'))
  const question = t('Import {0}? Files to change: {1}. Agents will follow what they say.', plan.plugin, count)
  if (!(await vscode.window.showInformationMessage(question, t('Write Files')))) return
  const changed = changesOf(applyImport(plan)).length
  void vscode.window.showInformationMessage(t('Files changed: {0}. DSH sees them without a restart.', changed))
}
