// Carries messages between one viewer page and the worker that holds its rows.
import * as vscode from 'vscode'
import { coalesce, startViewer, type Query, type Source } from '../../dsh-plugin/core/hook-log/index.ts'
import { errorMessage } from '../../dsh-plugin/core/text/index.ts'
import type { ToEditor, ToPage } from '../../webview/hook-log/messages.ts'
import type { Editor } from '../shared/editor.ts'
import { mountWebview } from '../shared/webview.ts'
import { exportRows, rowActions, type OpenViewer } from './row-actions.ts'

export interface Viewer {
  panel: vscode.WebviewPanel
  reveal(rowId?: string): void
  stop(): void
}

const TAB_TITLE_LENGTH = 32

export function connectViewer(editor: Editor, panel: vscode.WebviewPanel, source: Source, open: OpenViewer): Viewer {
  const { webview } = panel
  /** What the page last asked for. A hidden page is unloaded, and asks again when it is shown. */
  let query: Query | undefined
  let rowToSelect: string | undefined
  let failure: string | undefined
  const post = (message: ToPage): void => void webview.postMessage(message)

  function fail(error: unknown): void {
    failure = errorMessage(error)
    post({ type: 'failed', message: failure })
  }

  const sendView = coalesce(async () => {
    const view = query && (await worker.ask('page', query))
    if (view) post({ type: 'view', view })
    if (failure) post({ type: 'failed', message: failure })
    const title = view?.about.kind === 'log' && view.about.title
    if (title)
      panel.title = title.length > TAB_TITLE_LENGTH ? `${title.slice(0, TAB_TITLE_LENGTH).toWellFormed()}…` : title
  }, fail)

  const worker = startViewer(source, editor.homes(), {
    translations: vscode.l10n.bundle,
    onError: fail,
    onEvent(event) {
      if (event.type === 'failed') return fail(event.message)
      failure = undefined
      sendView()
    },
  })
  const actions = rowActions(editor, worker, open)

  function start(): void {
    post({ type: 'start', source, select: rowToSelect })
    rowToSelect = undefined
  }

  async function receive(message: ToEditor): Promise<unknown> {
    if (message.type === 'ready') return start()
    if (message.type === 'audit') return open({ kind: 'audit', path: source.path })
    if (message.type === 'export') return exportRows(editor, worker, message.filter)
    if (message.type === 'query') {
      query = message.query
      return sendView()
    }
    const { type, id } = message
    if (type === 'details') return post({ type, id, details: await worker.ask('details', id) })
    if (type === 'replay') return post({ type: 'verdict', id, verdict: await worker.ask('replay', id) })
    return actions[type](id)
  }

  webview.onDidReceiveMessage((message: ToEditor) => receive(message).catch(editor.showError))
  panel.onDidChangeViewState(() => {
    if (!panel.visible) query = undefined
  })
  panel.iconPath = vscode.Uri.joinPath(editor.context.extensionUri, 'media', 'icon.png')
  mountWebview(editor, webview, 'hook-log')

  return {
    panel,
    stop: () => worker.dispose(),
    reveal(rowId) {
      rowToSelect = rowId
      if (query) start()
      panel.reveal()
    },
  }
}
