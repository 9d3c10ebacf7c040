import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { useEditor } from '../../support/editor-suite.ts'
import { writeFiles } from '../../support/scratch.ts'
import { SAMPLE_PLUGIN } from '../../unit/practice/sample-plugin.ts'

const suite = useEditor({ profiles: ['headless', 'web'] })

test('a user previews a Claude Code plugin, then imports it', async () => {
  const { dsh, workbench } = suite
  const plugin = join(dsh.scratch.root, 'shop-kit')
  writeFiles(plugin, SAMPLE_PLUGIN)
  await workbench.command('Bridle: Import Claude Code Plugin')
  await workbench.typePath(`${plugin}/`)
  await workbench.picks.filter({ hasText: 'agents' }).waitFor()
  await workbench.acceptDialog()

  const question = workbench.notification('Import shop-kit?')
  await question.waitFor()
  const shown = await workbench.inHost((vscode) => vscode.window.activeTextEditor.document.getText())
  expect(shown).toMatch(/deploy\/SKILL.md[^]*Not carried over:[^]*hooks[^]*\.mcp\.json/)
  expect(existsSync(join(dsh.scratch.dshHome, 'skills'))).toBe(false)
  await workbench.screenshot('practice-import-plan')

  await question.getByRole('button', { name: 'Write Files' }).click()
  await workbench.notification('Files changed: 8').waitFor()
  await dsh.headless('/deploy staging')
  expect(dsh.model.last().userTexts.join()).toContain('Deploy to $ARGUMENTS with `bash`.')
  await workbench.execute('notifications.clearAll')
})

test('a user reads what each MCP server can reach, adds one and removes it', async () => {
  const { dsh, workbench } = suite
  const { page } = workbench
  const patch = () => readFileSync(join(dsh.scratch.dshHome, 'profiles/web/cordis.patch.yml'), 'utf8')
  const desktop = workbench.picks.filter({ hasText: 'Controls your desktop' })
  const ticked = () => workbench.picks.getByRole('checkbox', { checked: true }).count()
  async function openPicker() {
    await workbench.command('Bridle: Optional MCP Servers')
    await workbench.pick(/^web/)
    await desktop.waitFor()
  }
  const confirm = () => page.getByRole('button', { name: 'OK', exact: true }).click()

  await openPicker()
  expect([await workbench.picks.count(), await ticked()]).toEqual([4, 0])
  await desktop.click()
  await workbench.screenshot('practice-mcp-picker')
  await confirm()
  const add = page.getByRole('button', { name: 'Add Servers' })
  await add.waitFor()
  expect(patch()).not.toContain('computer-use')
  await workbench.screenshot('practice-mcp-confirm')
  await add.click()
  await workbench.notification('now on in web: computer-use').waitFor()
  expect(patch()).toContain('computer-use-mcp@1.8.0')

  await openPicker()
  await expect.poll(ticked).toBe(1)
  await desktop.click()
  await confirm()
  await workbench.notification('No optional MCP server is on in web').waitFor()
  expect(patch()).not.toContain('computer-use')
})
