import * as vscode from 'vscode'
import { formatCheck, type Dialog, type Setup } from '../../dsh-plugin/core/bundle/index.ts'
import { BridleError, t } from '../../dsh-plugin/core/text/index.ts'
import { plainNotice, type Editor } from '../shared/editor.ts'
import { editorSetup } from './launch.ts'

const MAX_LINES = 14
const MAX_LINE = 240

/** A dialog's message is its first line. The others are its detail, cut to fit a dialog that cannot scroll; the log has them whole. */
export function modal(text: string): [string, vscode.MessageOptions] {
  const [message = '', ...detail] = text.split('\n')
  const shown = detail
    .slice(0, MAX_LINES)
    .map((line) => (line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line))
  return [plainNotice(message), { modal: true, detail: shown.join('\n').trim() }]
}

/** Runs the engine under a notification that can cancel it. The checks go to the log. */
export async function withDialog<T>(editor: Editor, work: (setup: Setup, dialog: Dialog) => Promise<T>): Promise<T> {
  const options = { location: vscode.ProgressLocation.Notification, title: 'DSH Bridle', cancellable: true }
  return vscode.window.withProgress(options, (progress, token) => {
    const controller = new AbortController()
    token.onCancellationRequested(() =>
      controller.abort(new BridleError('cancelled', t('Cancelled. The profile stays as it was.'))),
    )
    return work(editorSetup(editor, controller.signal), {
      progress: (step) => (editor.log.info(step), progress.report({ message: plainNotice(step) })),
      report: (checks) => checks.forEach((found) => editor.log.info(formatCheck(found))),
      confirm: async ({ text, action }) => (await vscode.window.showWarningMessage(...modal(text), action)) === action,
    })
  })
}
