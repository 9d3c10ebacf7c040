import { expect, test } from 'vitest'
import { useEditor } from '../../support/editor-suite.ts'

const suite = useEditor({ profiles: [] })

const replaceText = (text) =>
  suite.workbench.inHost(async (vscode, text) => {
    const editor = vscode.window.activeTextEditor
    await editor.edit((edit) => edit.replace(new vscode.Range(0, 0, 99, 0), text))
    await vscode.commands.executeCommand('cursorBottom')
  }, text)
const problems = () =>
  suite.workbench.inHost((vscode) =>
    vscode.languages.getDiagnostics(vscode.window.activeTextEditor.document.uri).map(({ message }) => message),
  )

test("the user's file completes keys and values, and shows problems as it is typed", async () => {
  const { workbench } = suite
  const { page } = workbench
  await workbench.command('Bridle: Open User Settings File')
  await page.getByRole('tab', { name: 'config.yml' }).waitFor()
  await replaceText('imports:\n  maxDepth: deep\nguard:\n  rules:\n    ')
  await expect.poll(problems).toEqual([expect.stringContaining('imports.maxDepth')])

  const suggestion = (text) => page.locator('.suggest-widget .monaco-list-row').filter({ hasText: text })
  await workbench.execute('editor.action.triggerSuggest')
  await suggestion('block-destructive-command').click()
  await suggestion(/^ask/).waitFor()
  await workbench.screenshot('settings-completion')
  await suggestion(/^ask/).click()
  const text = () => workbench.inHost((vscode) => vscode.window.activeTextEditor.document.getText())
  await expect.poll(text).toMatch(/ {4}block-destructive-command: ask$/)
})

test("a project's file is told when it loosens a rule", async () => {
  await suite.workbench.command('Bridle: Open Project Settings File')
  await suite.workbench.page.getByRole('tab', { name: 'bridle.yml' }).waitFor()
  await replaceText('guard:\n  rules:\n    block-destructive-command: off\n')
  await expect.poll(problems).toEqual([expect.stringContaining('only tighten')])
})
