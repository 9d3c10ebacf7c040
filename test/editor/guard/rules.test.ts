import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { useEditor } from '../../support/editor-suite.ts'
import { bash } from '../../support/model.ts'

const suite = useEditor({
  files: {
    'src/app.ts': 'export {}\n',
    '.dsh/bridle.yml': 'guard:\n  rules:\n    confirm-git-push: deny\n  commands:\n    - prefix: terraform destroy\n',
  },
  prepare: (dsh) => dsh.scratch.writeSettings('# Mine\nguard:\n  rules:\n    block-stray-docs: ask\n'),
})

const settings = () => readFileSync(join(suite.dsh.scratch.dshHome, 'bridle/config.yml'), 'utf8')
const row = (name) => suite.workbench.treeItem(name)

async function press(rule, action) {
  await row(new RegExp(`^${rule}`)).hover()
  await row(new RegExp(`^${rule}`))
    .getByRole('button', { name: action })
    .click()
}

/** Whether each run of a hard reset, harmless in this scratch project, got through. */
async function resets(times) {
  suite.dsh.model.play(...Array(times).fill(bash('git reset --hard')))
  await suite.dsh.headless('Reset')
  return suite.dsh.model.last().toolResults.map((text) => text.includes('HEAD is now at'))
}

test("the Rules view shows each rule's mode and where it was set", async () => {
  const { workbench } = suite
  await workbench.execute('bridle.rules.focus')
  await row('block-destructive-command, Deny · default').waitFor()
  for (const name of ['Tasks', 'Sessions', 'Bundle']) {
    const header = workbench.page.locator('.pane-header.expanded').filter({ hasText: name })
    if (await header.count()) await header.first().click({ position: { x: 10, y: 10 } })
  }
  await row('block-stray-docs, Ask · your settings').waitFor()
  await row('confirm-git-push, Deny · project file').click({ button: 'right' })
  await workbench.page.getByRole('menuitem', { name: 'Show Where It Is Set' }).click({ delay: 200 })
  await workbench.page.getByRole('tab', { name: 'bridle.yml' }).waitFor()
  expect(await workbench.inHost((vscode) => vscode.window.activeTextEditor.selection.start.line)).toBe(2)
  await row(/^Cards/).click()
  await row(/checklist for a commit/).waitFor()
  for (const theme of ['light', 'contrast', 'dark']) {
    await workbench.theme(theme)
    await workbench.screenshot(`guard-rules-${theme}`)
  }
})

test('the switch turns a rule off and on, even one that the project tightened', async () => {
  await row(/^confirm-git-push/)
    .getByRole('checkbox')
    .click()
  await row('confirm-git-push, Off · your settings').waitFor()
  expect(settings()).toMatch(/^# Mine[^]*projects:[^]*confirm-git-push: off/)
  await row(/^confirm-git-push/)
    .getByRole('checkbox')
    .click()
  await row('confirm-git-push, Ask · your settings').waitFor()
  await press('block-dev-server', "Set a Rule's Mode")
  await suite.workbench.pick('Ask you first')
  await row('block-dev-server, Ask · your settings').waitFor()
  await row(/checklist for a commit/)
    .getByRole('checkbox')
    .click()
  await expect.poll(settings).toMatch(/off:\s+- git-commit/)
})

test('a pause lets DSH by until it is ended', async () => {
  await press('block-destructive-command', 'Pause a Rule')
  await suite.workbench.pick('15 minutes')
  await row(/^block-destructive-command, Paused until/).waitFor()
  expect(await resets(1)).toEqual([true])
  await press('block-destructive-command', 'Resume Now')
  await row('block-destructive-command, Deny · default').waitFor()
})

test('a refused call can be allowed once, or always after a look at the exception', async () => {
  const { workbench, dsh } = suite
  const refusal = { call: { tool: 'bash', arguments: { command: 'git reset --hard' } }, workspace: dsh.scratch.project }
  await workbench.execute('bridle.guard.allowOnce', refusal)
  await workbench.notification('Allowed once').waitFor()
  expect(await resets(2)).toEqual([true, false])

  await workbench.execute('notifications.clearAll')
  await workbench.execute('bridle.guard.allowAlways', refusal)
  const dialog = workbench.page.locator('.monaco-dialog-box')
  expect(await dialog.innerText()).toContain('command: git reset --hard')
  await workbench.screenshot('guard-allow-always')
  await dialog.getByRole('button', { name: 'Save Exception' }).click()
  await row(/^git reset --hard/).waitFor()
  expect(await resets(2)).toEqual([true, true])
})

test('Check a Command answers as one types, for bash and for PowerShell', async () => {
  const { workbench } = suite
  const answer = () => workbench.page.locator('.quick-input-message').innerText()
  await workbench.command('Bridle: Check a Command')
  await expect.poll(answer).toContain('Nothing is run')
  await workbench.input.fill('Remove-Item * -Recurse')
  await expect.poll(answer).toContain('Allowed')
  await workbench.page.getByRole('button', { name: 'Switch to PowerShell' }).click()
  await expect.poll(answer).toContain('Denied by block-destructive-command')
  await workbench.screenshot('guard-check')
  await workbench.page.keyboard.press('Escape')
})

test('a new card is listed, and a broken card or setting says what is wrong', async () => {
  const { workbench, dsh } = suite
  await workbench.command('Bridle: New Rule Card')
  await workbench.pick('For this project')
  await workbench.page.getByPlaceholder('migrations').fill('migrations')
  await workbench.page.keyboard.press('Enter')
  await workbench.page.getByRole('tab', { name: 'migrations.md' }).waitFor()
  await workbench.page.locator('.monaco-list-row').filter({ hasText: 'from the project' }).waitFor()
  dsh.scratch.write({ '.dsh/cards/migrations.md': 'No front matter' })
  dsh.scratch.writeSettings('guard: { rules: { block-dev-server: never } }')
  await row(/front matter/).waitFor()
  expect(await row(/guard\.rules\.block-dev-server/).innerText()).toContain('never')
  await workbench.screenshot('guard-problems')
})
