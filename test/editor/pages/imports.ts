export async function hoverImport(workbench, text) {
  await workbench.inHost(async (vscode, text) => {
    const editor = vscode.window.activeTextEditor
    const position = editor.document.positionAt(editor.document.getText().indexOf(text) + 2)
    editor.selection = new vscode.Selection(position, position)
    await vscode.commands.executeCommand('editor.action.showHover')
  }, text)
  return workbench.page.locator('.monaco-hover:visible').filter({ hasText: 'budget' }).innerText()
}

export async function previewText(workbench) {
  await workbench.command('Bridle: Preview Imports')
  return workbench.webview().locator('#exact-text').textContent()
}
