import { dirname } from 'node:path'
import * as vscode from 'vscode'
import { resolveImports, type Place } from '../../dsh-plugin/core/imports/index.ts'
import { formatBytes } from '../../dsh-plugin/core/text/index.ts'
import { activeProject, type Editor } from '../shared/editor.ts'
import { mountWebview } from '../shared/webview.ts'

const rangeOf = ({ line, column, length }: Place) =>
  new vscode.Range(line - 1, column - 1, line - 1, column - 1 + length)

export function registerImports(editor: Editor): void {
  const selector = { scheme: 'file', pattern: '**/AGENTS.md' }
  const resolveFor = (document: vscode.TextDocument) => resolveImports(editor.homes(), dirname(document.fileName))
  const diagnostics = editor.own(vscode.languages.createDiagnosticCollection('bridle'))
  function lint(document: vscode.TextDocument): void {
    if (!vscode.languages.match(selector, document)) return
    const problems = resolveFor(document).problems.filter(({ file }) => file === document.fileName)
    diagnostics.set(
      document.uri,
      problems.map((problem) =>
        Object.assign(new vscode.Diagnostic(rangeOf(problem), problem.message), { code: problem.code }),
      ),
    )
  }
  vscode.workspace.textDocuments.forEach(lint)
  editor.own(vscode.workspace.onDidOpenTextDocument(lint))
  editor.own(vscode.workspace.onDidSaveTextDocument(lint))
  editor.own(
    vscode.languages.registerHoverProvider(selector, {
      provideHover(document, position) {
        const { nodes: files, budget } = resolveFor(document)
        const file = files.find(({ from }) => from.file === document.fileName && rangeOf(from).contains(position))
        return (
          file &&
          new vscode.Hover(`${formatBytes(file.bytes)} · ${((100 * file.bytes) / budget).toFixed(1)}% of the budget`)
        )
      },
    }),
  )
  editor.command('bridle.imports.preview', () => {
    const { text } = resolveImports(editor.homes(), activeProject() ?? '.')
    const { webview } = vscode.window.createWebviewPanel('bridle.imports', 'Imports', vscode.ViewColumn.Beside)
    webview.onDidReceiveMessage(() => webview.postMessage(text))
    mountWebview(editor, webview, 'imports')
  })
}
