import * as vscode from 'vscode'
import type { Source } from '../../dsh-plugin/core/hook-log/index.ts'
import type { Saved } from '../../webview/hook-log/messages.ts'
import type { Editor } from '../shared/editor.ts'
import { tabTitle, Viewer } from './viewer.ts'

/** The open viewers. As with files, browsing reuses one tab, and "to the side" adds another. */
export class Viewers {
  private readonly editor: Editor
  private viewers: Viewer[] = []

  constructor(editor: Editor) {
    this.editor = editor
  }

  open(source: Source, rowId?: string): void {
    const ofItsKind = this.viewers.filter((viewer) => viewer.source?.kind === source.kind)
    const showing = ofItsKind.find((viewer) => viewer.source?.path === source.path)
    const viewer = showing ?? ofItsKind[0] ?? this.create(source, vscode.ViewColumn.Active)
    viewer.show(source, rowId)
    viewer.panel.reveal()
  }

  openBeside(source: Source): void {
    this.create(source, vscode.ViewColumn.Beside).show(source)
  }

  restore(panel: vscode.WebviewPanel, state: unknown): void {
    const source = (state as Saved | undefined)?.source
    if (source) this.adopt(panel).show(source)
    else panel.dispose()
  }

  private create(source: Source, column: vscode.ViewColumn): Viewer {
    const options = { retainContextWhenHidden: true }
    return this.adopt(vscode.window.createWebviewPanel('bridle.hookLog', tabTitle(source), column, options))
  }

  private adopt(panel: vscode.WebviewPanel): Viewer {
    const viewer = new Viewer(this.editor, panel, (source, rowId) => this.open(source, rowId))
    this.viewers.push(viewer)
    panel.onDidDispose(() => (this.viewers = this.viewers.filter((other) => other !== viewer)))
    return viewer
  }
}
