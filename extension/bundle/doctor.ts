import * as vscode from 'vscode'
import { runDoctor } from '../../dsh-plugin/core/bundle/index.ts'
import { errorCode, t } from '../../dsh-plugin/core/text/index.ts'
import { activeProject, type Editor } from '../shared/editor.ts'
import { withDialog } from './progress.ts'

const SCHEME = 'bridle-doctor'

/** Gives the command that runs the doctor and opens its report, read-only. */
export function createDoctor(editor: Editor): (profile?: string) => Promise<void> {
  const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${t('Bridle Doctor')}.md` })
  const changed = editor.own(new vscode.EventEmitter<vscode.Uri>())
  let text = ''
  editor.own(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: () => text,
    }),
  )

  return async (profile) => {
    const visit = { profiles: profile === undefined ? undefined : [profile], project: activeProject() }
    const report = await withDialog(editor, (setup, dialog) => runDoctor(setup, visit, dialog)).catch((error) => {
      if (errorCode(error) !== 'cancelled') throw error
    })
    if (!report) return
    text = `${vscode.env.appName} ${vscode.version} (${vscode.env.remoteName ? 'remote' : 'local'})\n${report.text}\n`
    changed.fire(uri)
    await vscode.window.showTextDocument(uri)
    const verdict = report.problems ? t('Problems found: {0}', report.problems) : t('No problem was found.')
    void vscode.window
      .showInformationMessage(verdict, t('Copy Report'))
      .then((copy) => (copy ? vscode.env.clipboard.writeText(text) : undefined))
  }
}
