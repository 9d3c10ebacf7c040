import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { useEditor } from '../../support/editor-suite.ts'
import { bash } from '../../support/model.ts'
import { DEMO_FILES } from '../../support/story.ts'
import { logRows } from '../pages/hook-log.ts'
import { MARKUP, SECRET, writeSessions } from './sessions.ts'

const suite = useEditor({
  files: DEMO_FILES,
  profiles: ['headless', 'web'],
  prepare: ({ scratch }) => writeSessions(scratch),
})

const viewer = () => suite.workbench.webview()
const rows = () => logRows(suite.workbench)
const pane = () => viewer().getByRole('complementary', { name: 'Details' })
const button = (name) => viewer().getByRole('button', { name })
const selectedRow = () => viewer().locator('[role=row][aria-selected=true]')
const sessionLabels = () =>
  suite.workbench.page
    .getByRole('tree', { name: /Sessions/ })
    .locator('.label-name')
    .allInnerTexts()

async function openSession(id, title) {
  await suite.workbench.execute('bridle.hookLog.openSession', id)
  await viewer().getByRole('heading', { name: title }).waitFor()
}

async function select(text, shown = 'Arguments') {
  await rows().filter({ hasText: text }).first().click()
  await pane().getByText(shown).first().waitFor()
}

test("the Sessions view lists this workspace's sessions newest first, with subagents nested and counts", async () => {
  const { workbench } = suite
  await workbench.execute('bridle.sessions.focus')
  const titles = [
    'Add retries to the payment client',
    '整理购物车的测试',
    'Upgrade the database driver',
    'Rename every service',
  ]
  await expect.poll(sessionLabels).toEqual(titles)
  await workbench
    .treeItem(/Add retries.*2 denied · 1 asked/)
    .locator('.monaco-tl-twistie')
    .click()
  expect(await workbench.treeItem(/Find other callers of charge.*1 denied/).getAttribute('aria-level')).toBe('2')

  await workbench.execute('bridle.hookLog.showAll')
  await workbench.treeItem(/Write the blog post.*blog/).waitFor()
  await workbench.execute('bridle.hookLog.showWorkspace')
  await workbench.treeItem(/Write the blog post/).waitFor({ state: 'detached' })
})

test('a row shows its reason, arguments, result and records, in every theme', async () => {
  const { workbench } = suite
  await workbench.treeItem(/Add retries/).click()
  await select('git reset --hard')
  expect(await pane().innerText()).toMatch(/discards uncommitted work[^]*Start from a clean tree[^]*Error: git reset/)
  for (const theme of ['light', 'contrast', 'dark']) {
    await workbench.theme(theme)
    await viewer()
      .locator(`body.vscode-${theme.replace('contrast', 'high-contrast')}`)
      .waitFor()
    await workbench.screenshot(`hook-log-viewer-${theme}`)
  }
  await pane().getByText('Raw records').click()
  expect(await pane().innerText()).toContain('"type": "hook/invoked"')
})

test('silent failures are pointed out, and the summary leads to the rows of a hook', async () => {
  await button('Show silent failures').click()
  await expect.poll(() => rows().count()).toBe(1)
  await select('npm run db:migrate', 'Applied 1 migration')
  expect(await pane().innerText()).toMatch(/failed with exit code 127[^]*jq: command not found/)
  await suite.workbench.screenshot('hook-log-silent-failure')

  await viewer().getByRole('tab', { name: 'Summary' }).click()
  expect(
    await viewer()
      .getByRole('row', { name: /edit\|write/ })
      .innerText(),
  ).toMatch(/pass ×2[^]*0 ×2[^]*279 ms[^]*288 ms/)
  await suite.workbench.screenshot('hook-log-summary')
  await button('edit|write').click()
  await expect.poll(() => rows().count()).toBe(2)
  await viewer().getByRole('combobox', { name: 'All hooks' }).selectOption('')
  await viewer().getByRole('combobox', { name: 'All points' }).selectOption('')
})

test('log text stays text, pictures are shown and paths open', async () => {
  await select('onerror', 'bold')
  expect(await pane().innerText()).toContain(MARKUP)
  expect(await viewer().locator('img, b').count()).toBe(0)

  await rows().filter({ hasText: 'read_image' }).getByText('read_image').click()
  await expect
    .poll(() =>
      pane()
        .getByRole('img')
        .evaluate((image) => image.naturalWidth),
    )
    .toBeGreaterThan(0)
  await suite.workbench.screenshot('hook-log-picture')

  await rows().getByRole('button', { name: 'src/cart.ts' }).first().click()
  await suite.workbench.page.getByRole('tab', { name: 'cart.ts' }).waitFor()
  await suite.workbench.execute('workbench.action.closeActiveEditor')
})

test('a credential is masked on the page, in a copy, in a task and in an export', async () => {
  const { workbench, dsh } = suite
  await select('curl -H', 'masked')
  await pane().getByText('Raw records').click()
  await button('Copy').click()
  const clipboard = () => workbench.inHost((vscode) => vscode.env.clipboard.readText())
  await expect.poll(clipboard).toContain('curl -H')

  await button('Create a Task…').click()
  await expect.poll(() => workbench.input.inputValue()).toContain('Look into')
  await workbench.input.press('Enter')
  const tasks = () => dsh.scratch.bridle(['task', 'list', '--json']).stdout
  await expect.poll(tasks).toContain('curl -H')

  await button('Export…').click()
  await expect.poll(() => workbench.input.inputValue()).toContain('hook-log.jsonl')
  await workbench.input.press('Enter')
  const exported = () => readFileSync(join(dsh.scratch.project, 'hook-log.jsonl'), 'utf8')
  await expect.poll(exported).toContain('curl -H')

  const everything = [await viewer().locator('body').innerHTML(), await clipboard(), tasks(), exported()]
  expect(everything.filter((text) => text.includes(SECRET))).toEqual([])
  await workbench.execute('notifications.clearAll')
})

test('a long log is a virtual table that the keyboard, the strip and the search all reach through', async () => {
  const { keyboard } = suite.workbench.page
  await openSession('long', 'Rename every service')
  await select('service 3000')
  expect(await rows().count()).toBeLessThan(200)
  await keyboard.press('End')
  await expect.poll(() => selectedRow().innerText()).toMatch(/service 1\n/)
  for (const key of ['ArrowUp', 'ArrowUp']) await keyboard.press(key)
  await pane().getByText('echo service 3', { exact: true }).waitFor()

  await viewer().locator('.slot:has(.denied)').first().click()
  await expect.poll(() => selectedRow().innerText()).toContain('service 470')
  await suite.workbench.screenshot('hook-log-long')
  await keyboard.press('/')
  await keyboard.type('service 29')
  await expect.poll(() => viewer().getByRole('grid').getAttribute('aria-rowcount')).toBe('160')
})

test('the log, filter, selection and place survive a reload', async () => {
  const { page, execute } = suite.workbench
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('End')
  await pane().getByText('echo service 29', { exact: true }).waitFor()
  // The editor saves a page's state with a delay, and at once when its tab is left.
  await suite.workbench.open('AGENTS.md')
  await execute('workbench.action.closeActiveEditor')
  await Promise.all([page.waitForEvent('load'), execute('workbench.action.reloadWindow')])

  await pane().getByText('echo service 29', { exact: true }).waitFor()
  expect(await viewer().getByRole('textbox').inputValue()).toBe('service 29')
  expect(await selectedRow().innerText()).toContain('echo service 29')
})

test('damage is a gap, and a file that is no log says so', async () => {
  await openSession('damaged', 'Upgrade the database driver')
  expect((await rows().allInnerTexts()).join('\n')).toMatch(/npm test[^]*are damaged[^]*npm outdated/)
  await suite.workbench.screenshot('hook-log-gap')
  await suite.workbench.inHost(
    (vscode, path) => vscode.commands.executeCommand('bridle.hookLog.openFile', vscode.Uri.file(path)),
    join(suite.dsh.scratch.project, 'AGENTS.md'),
  )
  await viewer().getByText('is not a DSH session log').waitFor()
})

test('an unguarded session offers an audit, which marks what depends on files and leads back to the call', async () => {
  const { workbench, dsh } = suite
  dsh.scratch.write({ 'src/cart.ts': '// unsaved work\n' })
  await openSession('unguarded', '整理购物车的测试')
  await workbench.screenshot('hook-log-unguarded')
  await button("See what today's rules would have stopped").click()
  await viewer().getByText('Judged without running them').waitFor()

  await workbench.command('Bridle: Audit Sessions')
  await viewer().getByText('could not be read in full').waitFor()
  expect(await rows().allInnerTexts()).toEqual([
    expect.stringMatching(/git push --force\ndeny/),
    expect.stringMatching(/git checkout[^]*ask\ntoday's files/),
    expect.stringMatching(/git reset --hard\ndeny/),
  ])
  await select('git checkout')
  await workbench.screenshot('hook-log-audit')
  await button('Show in Its Session').click()
  await expect.poll(() => selectedRow().innerText()).toMatch(/git checkout[^]*no hook/)
})

test('a real denial can be replayed, allowed once, and allowed from now on', async () => {
  const { workbench, dsh } = suite
  async function reset() {
    dsh.model.play(bash('git reset --hard'))
    await dsh.headless('Reset')
    return dsh.model.last().toolResults[0]
  }
  expect(await reset()).toContain('block-destructive-command')
  await openSession(dsh.model.last().sessionId, /Scripted session|Reset/)
  await select('git reset --hard')
  await button('Replay').click()
  await pane().getByText("Today's rules deny this call").waitFor()

  await button('Allow Once').click()
  await workbench.notification('Allowed once').waitFor()
  expect(await reset()).toContain('HEAD is now at')
  await workbench.execute('notifications.clearAll')

  await button('Always Allow…').click()
  const dialog = workbench.page.locator('.monaco-dialog-box')
  expect(await dialog.innerText()).toContain('git reset --hard')
  await dialog.getByRole('button', { name: 'Save Exception' }).click()
  await expect
    .poll(async () => (await button('Replay').click(), pane().innerText()))
    .toContain("Today's rules allow this call")
})

test('an agent that waits for approval is marked and announced once, and its log is followed live', async () => {
  const { workbench, dsh } = suite
  const web = await dsh.web()
  const id = await web.create()
  dsh.model.play(bash('ls'), bash('git push origin main'), bash('echo after the answer'))
  const turn = web.prompt(id, 'Publish')
  const approval = await web.nextApproval()

  await workbench.treeItem(/waiting for approval/).waitFor()
  const notice = workbench.notification('is waiting for your approval of bash')
  await notice.waitFor()
  await workbench.screenshot('hook-log-notification')
  await notice.getByRole('button', { name: 'Show Hook Log' }).click()
  await viewer().getByText('The agent is waiting for your approval').waitFor()
  await workbench.screenshot('hook-log-waiting')

  await Promise.all([approval.answer('rejected'), turn])
  await rows().filter({ hasText: 'after the answer' }).waitFor()
  expect(await rows().filter({ hasText: 'git push' }).innerText()).toMatch(/ask[^]*rejected/)
  await workbench.treeItem(/waiting for approval|, live/).waitFor({ state: 'detached' })
  expect(await notice.count()).toBe(0)
})
