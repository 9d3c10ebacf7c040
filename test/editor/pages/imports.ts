import { waitFor } from '../../support/processes.ts'

/** Puts the cursor inside the first occurrence of a text in the active editor. */
const placeCursor = (workbench, text) =>
  workbench.inHost((vscode, text) => {
    const editor = vscode.window.activeTextEditor
    const position = editor.document.positionAt(editor.document.getText().indexOf(text) + 2)
    editor.selection = new vscode.Selection(position, position)
  }, text)

export async function hoverImport(workbench, text) {
  await placeCursor(workbench, text)
  await workbench.execute('editor.action.showHover')
  const shown = await workbench.page.locator('.monaco-hover:visible').filter({ hasText: 'budget' }).innerText()
  return shown.replaceAll('\u00A0', ' ')
}

export async function previewText(workbench) {
  await workbench.command('Bridle: Preview Imports')
  return workbench.webview().locator('#exact-text').textContent()
}

/** Replaces the active editor's text, without saving. */
export const setText = (workbench, text) =>
  workbench.inHost(async (vscode, text) => {
    await vscode.window.activeTextEditor.edit((edit) => edit.replace(new vscode.Range(0, 0, 10_000, 0), text))
  }, text)

export const activeText = (workbench) =>
  workbench.inHost((vscode) => vscode.window.activeTextEditor?.document.getText())

/** Each import problem of a file, as `line code`. */
export const problemsOf = (workbench, path) =>
  workbench.inHost(
    (vscode, path) =>
      vscode.languages
        .getDiagnostics(vscode.Uri.file(path))
        .filter(({ source }) => source === 'Bridle')
        .map(({ range, code }) => `${range.start.line + 1} ${code}`),
    path,
  )

/** Picks a fix from the light bulb's menu. */
export async function quickFix(workbench, text, title) {
  await placeCursor(workbench, text)
  const row = workbench.page.locator('.action-widget .monaco-list-row').filter({ hasText: title }).first()
  // The editor drops the request when the file's problems change meanwhile.
  await waitFor(
    `the fix "${title}"`,
    async () => {
      await workbench.execute('editor.action.quickFix')
      return row.waitFor({ timeout: 2000 }).then(
        () => true,
        () => false,
      )
    },
    20_000,
  )
  // The menu ignores the mouse until it has moved.
  await row.hover({ force: true })
  await row.click()
}
