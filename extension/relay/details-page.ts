import * as vscode from 'vscode'
import { oneLine, shorten, type Handoff } from '../../dsh-plugin/core/relay/index.ts'
import { errorMessage, t } from '../../dsh-plugin/core/text/index.ts'
import type { Content, FromPage, ToPage } from '../../webview/relay/messages.ts'
import type { Editor } from '../shared/editor.ts'
import { mountWebview } from '../shared/webview.ts'
import type { Board } from './board.ts'

const TAB_TITLE_LENGTH = 30

export type Subject = { taskId: string; editing?: boolean } | { handoff: Handoff }

/** One tab that shows whichever task or handoff was opened last, and follows its changes. */
export function createDetailsPage(editor: Editor, board: Board): (subject: Subject) => Promise<void> {
  let panel: vscode.WebviewPanel | undefined
  let subject: Subject
  let reading: Promise<void> | undefined
  const post = (message: ToPage): void => void panel?.webview.postMessage(message)

  async function read(from: Subject): Promise<Content> {
    try {
      return 'handoff' in from ? from : { details: await board.desk().details(from.taskId) }
    } catch (error) {
      return { problem: errorMessage(error) }
    }
  }

  async function update(): Promise<void> {
    const shown = subject
    const content = await read(shown)
    if (!panel || shown !== subject) return
    if ('details' in content) panel.title = shorten(oneLine(content.details.task.title), TAB_TITLE_LENGTH)
    if ('handoff' in content) panel.title = t('Handoff')
    post({ content })
  }

  async function present(): Promise<void> {
    await update()
    if ('editing' in subject) post({ edit: subject.taskId, open: true })
  }

  async function receive(message: FromPage): Promise<void> {
    if (message.type === 'ready') return present()
    const { taskId } = message
    if (message.type === 'command') return vscode.commands.executeCommand(`bridle.relay.${message.name}`, { taskId })
    try {
      await board.desk().edit(taskId, message.fields)
      post({ edit: taskId, open: false })
    } catch (error) {
      post({ edit: taskId, open: true, problem: errorMessage(error) })
    }
  }

  // While one read waits for a lock, it will see the later changes too.
  editor.own(board.onDidChange(() => panel && (reading ??= update().finally(() => (reading = undefined)))))
  editor.own({ dispose: () => void panel?.dispose() })

  return async function open(next) {
    subject = next
    const preserveFocus = !('editing' in next)
    if (panel) return (panel.reveal(undefined, preserveFocus), present())
    const place = { viewColumn: vscode.ViewColumn.Active, preserveFocus }
    // Keeps a half-written edit while another tab is in front.
    const options = { retainContextWhenHidden: true, enableFindWidget: true }
    panel = vscode.window.createWebviewPanel('bridle.task', '', place, options)
    panel.onDidDispose(() => (panel = undefined))
    panel.webview.onDidReceiveMessage((message: FromPage) => receive(message).catch(editor.logError))
    mountWebview(editor, panel.webview, 'relay')
    await update()
  }
}
