import * as vscode from 'vscode'
import type { Editor } from '../shared/editor.ts'

/** Files that can hold imports. Some Markdown files have another language id, so the name counts too. */
const PROSE: vscode.DocumentSelector = [
  { scheme: 'file', pattern: '**/*.{md,mdc,mdx,markdown,txt,text}' },
  { scheme: 'file', language: 'markdown' },
  { scheme: 'file', language: 'plaintext' },
]

/** The engine loads when such a file is first opened, or something is renamed. */
export function registerImports(editor: Editor): void {
  let started: ReturnType<typeof start> | undefined
  const start = async () => (await import('./support.ts')).startSupport(editor, PROSE)
  const support = () => (started ??= start())
  function startFor(document: vscode.TextDocument): void {
    if (!started && vscode.languages.match(PROSE, document)) support().catch(editor.logError)
  }

  setImmediate(() => vscode.workspace.textDocuments.forEach(startFor))
  editor.own(vscode.workspace.onDidOpenTextDocument(startFor))
  editor.own(
    vscode.workspace.onWillRenameFiles((event) =>
      event.waitUntil(support().then(({ followMoves }) => followMoves(event.files))),
    ),
  )
  editor.command('bridle.imports.preview', async (uri?: vscode.Uri) => (await support()).showPreview(uri))
}
