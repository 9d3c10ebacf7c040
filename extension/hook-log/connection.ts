// Carries messages between a viewer page and the worker that holds the rows of one source.
import * as vscode from 'vscode'
import { coalesce, startViewer, type Query, type Source } from '../../dsh-plugin/core/hook-log/index.ts'
import { errorMessage } from '../../dsh-plugin/core/text/index.ts'
import type { ToEditor, ToPage } from '../../webview/hook-log/messages.ts'
import type { Editor } from '../shared/editor.ts'
import { exportRows, rowActions, type OpenViewer } from './row-actions.ts'

export interface Connection {
  source: Source
  receive(message: Exclude<ToEditor, { type: 'ready' }>): Promise<unknown>
  dispose(): void
}

export function connect(editor: Editor, source: Source, post: (message: ToPage) => void, open: OpenViewer): Connection {
  /** What the page last asked for. It is answered again whenever the log changes. */
  let query: Query | undefined
  let failure: string | undefined

  function fail(error: unknown): void {
    failure = errorMessage(error)
    post({ type: 'failed', message: failure })
  }

  const sendView = coalesce(async () => {
    const view = query && (await worker.ask('page', query))
    if (view) post({ type: 'view', view })
    if (failure) post({ type: 'failed', message: failure })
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

  return {
    source,
    dispose: () => worker.dispose(),
    async receive(message) {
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
    },
  }
}
