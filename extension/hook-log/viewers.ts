import * as vscode from 'vscode'
import type { Source } from '../../dsh-plugin/core/hook-log/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { Saved } from '../../webview/hook-log/messages.ts'
import type { Editor } from '../shared/editor.ts'
import { connectViewer, type Viewer } from './viewer.ts'

/** The open viewers: one tab for each log. */
export class Viewers {
  private readonly editor: Editor
  private readonly bySource = new Map<string, Viewer>()

  constructor(editor: Editor) {
    this.editor = editor
    editor.own({ dispose: () => this.bySource.forEach((viewer) => viewer.stop()) })
  }

  open(source: Source, rowId?: string): void {
    const shown = this.bySource.get(JSON.stringify(source))
    if (shown && source.kind === 'log') return shown.reveal(rowId)
    // An audit holds the answers of its moment, so asking again runs it again.
    shown?.panel.dispose()
    const title = source.kind === 'log' ? t('Hook Log') : t('Audit')
    this.connect(vscode.window.createWebviewPanel('bridle.hookLog', title, vscode.ViewColumn.Active), source).reveal(
      rowId,
    )
  }

  restore(panel: vscode.WebviewPanel, state: unknown): void {
    const source = (state as Saved | undefined)?.source
    if (source && !this.bySource.has(JSON.stringify(source))) this.connect(panel, source)
    else panel.dispose()
  }

  private connect(panel: vscode.WebviewPanel, source: Source): Viewer {
    const key = JSON.stringify(source)
    const viewer = connectViewer(this.editor, panel, source, (other, rowId) => this.open(other, rowId))
    this.bySource.set(key, viewer)
    panel.onDidDispose(() => {
      this.bySource.delete(key)
      viewer.stop()
    })
    return viewer
  }
}
