import * as vscode from 'vscode'
import type { Editor } from './editor.ts'

const attribute = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')

/** Loads `webview/<name>/main.tsx` and its styles into a webview, under a strict content security policy. */
export function mountWebview(editor: Editor, webview: vscode.Webview, name: string): void {
  const folder = vscode.Uri.joinPath(editor.context.extensionUri, 'dist', 'webview')
  const asset = (extension: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, `${name}.${extension}`)).toString()
  const own = webview.cspSource
  webview.options = { enableScripts: true, localResourceRoots: [folder] }
  webview.html = `<!doctype html>
<html lang="${attribute(vscode.env.language)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own}; style-src ${own}; font-src ${own}; img-src data:">
<link rel="stylesheet" href="${asset('css')}">
</head>
<body data-translations="${attribute(JSON.stringify(vscode.l10n.bundle ?? {}))}">
<div id="root"></div>
<script src="${asset('js')}"></script>
</body>
</html>`
}
