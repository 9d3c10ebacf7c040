import * as vscode from 'vscode'
import type { Source } from '../../dsh-plugin/core/hook-log/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { ToEditor, ToPage } from '../../webview/hook-log/messages.ts'
import type { Editor } from '../shared/editor.ts'
import { mountWebview } from '../shared/webview.ts'
import { connect, type Connection } from './connection.ts'
import type { OpenViewer } from './row-actions.ts'

const TAB_TITLE_LENGTH = 32

export const tabTitle = ({ kind }: Source): string => (kind === 'log' ? t('Hook Log') : t('Audit'))

/** One tab. Its page outlives its source, since loading a page takes longer than reading a log. */
export class Viewer {
  readonly panel: vscode.WebviewPanel
  private readonly editor: Editor
  private readonly open: OpenViewer
  private connection?: Connection
  private rowToSelect?: string
  private loaded = false

  constructor(editor: Editor, panel: vscode.WebviewPanel, open: OpenViewer) {
    this.editor = editor
    this.panel = panel
    this.open = open
    panel.iconPath = vscode.Uri.joinPath(editor.context.extensionUri, 'media', 'icon.png')
    panel.onDidDispose(() => this.connection?.dispose())
    panel.webview.onDidReceiveMessage((message: ToEditor) => {
      if (message.type !== 'ready') return this.connection?.receive(message).catch(editor.showError)
      this.loaded = true
      this.start()
    })
    mountWebview(editor, panel.webview, 'hook-log')
  }

  get source(): Source | undefined {
    return this.connection?.source
  }

  /** Reads the source afresh. The page keeps its filters and place if it showed this source before. */
  show(source: Source, rowId?: string): void {
    this.connection?.dispose()
    this.panel.title = tabTitle(source)
    this.connection = connect(this.editor, source, (message) => this.post(message), this.open)
    this.rowToSelect = rowId
    if (this.loaded) this.start()
  }

  private start(): void {
    if (this.source) this.post({ type: 'start', source: this.source, select: this.rowToSelect })
    this.rowToSelect = undefined
  }

  private post(message: ToPage): void {
    void this.panel.webview.postMessage(message)
    const about = message.type === 'view' ? message.view.about : undefined
    const title = about?.kind === 'log' && about.title
    if (title)
      this.panel.title = title.length > TAB_TITLE_LENGTH ? `${title.slice(0, TAB_TITLE_LENGTH).toWellFormed()}…` : title
  }
}
