import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { useEditor } from '../../support/editor-suite.ts'
import { writeFiles } from '../../support/scratch.ts'
import { openQuickOpen, typeInQuickOpen } from '../pages/search.ts'

const suite = useEditor({
  profiles: [],
  files: {
    '.gitignore': 'dist\nnode_modules\n',
    'AGENTS.md': 'Read',
    'pay.json': '{}',
    'src/checkout/flow/pay': '',
    'src/payment-client.ts': 'one\ntwo\nthree\n',
    'src/a-repay.py': '',
    'dist/pay.js': '',
    'docs/Pay 方案.md': '',
    'docs/$(zap) pay.txt': '',
    'node_modules/stripe/pay.d.ts': '',
  },
  prepare: (dsh) => writeFiles(dsh.scratch.home, { '文档/payslip.pdf': '', '../other disk/payroll.csv': '' }),
})

const PAY = ['pay', 'pay.json', 'pay.js', 'Pay 方案.md', 'payment-client.ts', 'a-repay.py', '$(zap) pay.txt']
const OFFERS = ['Search everywhere', 'Add the home folder to the index', 'Add another folder to the index…']
const labels = () => suite.workbench.picks.locator('.quick-input-list-row:first-child .label-name').allInnerTexts()
const press = (key) => suite.workbench.page.keyboard.press(key)
const button = (name) => suite.workbench.page.locator('.quick-input-widget').getByRole('button', { name }).click()
const active = () =>
  suite.workbench.inHost(({ window: { activeTextEditor: editor } }) => {
    const { line, character } = editor?.selection.active ?? {}
    return {
      name: editor?.document.fileName.split('/').pop(),
      line,
      character,
      column: editor?.viewColumn,
      text: editor?.document.getText(),
    }
  })

beforeEach(async () => {
  await suite.workbench.execute('workbench.action.closeQuickOpen')
  await suite.workbench.inHost(async ({ commands }) => {
    await commands.executeCommand('workbench.action.files.saveAll')
    await commands.executeCommand('workbench.action.closeAllEditors')
    await commands.executeCommand('notifications.clearAll')
  })
})

test('its key opens it, and files come in our order with their icon and folder', async () => {
  const { workbench } = suite
  await press('Control+Alt+P')
  await workbench.page.getByPlaceholder('File name, dir/name').pressSequentially('pay')
  await expect.poll(labels).toEqual(PAY)
  expect(await workbench.picks.first().locator('.label-description').first().innerText()).toBe('src/checkout/flow')
  expect(await workbench.picks.locator('.ts-ext-file-icon').count()).toBe(1)
  for (const theme of ['light', 'contrast', 'dark']) {
    await workbench.theme(theme)
    await workbench.screenshot(`search-quick-open-${theme}`)
  }
})

test('noise and case have buttons and keys', async () => {
  await typeInQuickOpen(suite.workbench, 'Pay', 'pay.json')
  await button('Show node_modules and .git')
  await expect.poll(labels).toContain('pay.d.ts')
  await press('Alt+C')
  await expect.poll(labels).toEqual(['Pay 方案.md'])
  expect(await suite.workbench.page.locator('.quick-input-title').innerText()).toContain(
    'with node_modules and .git · matching case',
  )
  await press('Alt+N')
  await button('Ignore case')
  await expect.poll(labels).toEqual(PAY)
})

test('name:line opens at that line, even when Enter comes before the results', async () => {
  await openQuickOpen(suite.workbench)
  await suite.workbench.input.pressSequentially('src/paym:3:2\n')
  await expect.poll(active).toMatchObject({ name: 'payment-client.ts', line: 2, character: 1 })
})

test('a file opens to the side, and recent picks fill the empty picker', async () => {
  await suite.workbench.open('AGENTS.md')
  await typeInQuickOpen(suite.workbench, 'repay', 'a-repay.py')
  await press('Control+Enter')
  await expect.poll(active).toMatchObject({ name: 'a-repay.py', column: 2 })
  await openQuickOpen(suite.workbench)
  await expect.poll(labels).toEqual(['a-repay.py', 'payment-client.ts', ...OFFERS])
  await suite.workbench.screenshot('search-recent')
})

test('a file can be revealed, copied as a path, and inserted as an import', async () => {
  const { workbench, dsh } = suite
  await typeInQuickOpen(workbench, 'flow/', 'flow')
  await button('Reveal')
  await workbench.treeItem(/^pay$/).and(workbench.page.locator('.selected')).waitFor()

  await workbench.page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await typeInQuickOpen(workbench, 'pay.json', 'pay.json')
  await button('Copy path')
  await expect
    .poll(() => workbench.inHost(({ env }) => env.clipboard.readText()))
    .toBe(join(dsh.scratch.project, 'pay.json'))

  await workbench.open('AGENTS.md')
  await workbench.execute('cursorEnd')
  await typeInQuickOpen(workbench, '方案', 'Pay 方案.md')
  await button('Insert as @import')
  await expect.poll(active).toMatchObject({ text: 'Read @docs/Pay\\ 方案.md' })
})

test('a new file is found, and bad syntax is explained', async () => {
  suite.dsh.scratch.write({ 'src/new/late.ts': '' })
  await typeInQuickOpen(suite.workbench, 'late', 'late.ts')
  await suite.workbench.input.fill('*.ts size:>1mb')
  await expect.poll(labels).toEqual(['The built-in index does not understand size:>1mb.'])
  await suite.workbench.screenshot('search-bad-syntax')
})

test('one click adds the home folder or any other, and searches everywhere', async () => {
  const { workbench, dsh } = suite
  await typeInQuickOpen(workbench, 'pays', 'No file matches')
  await expect.poll(labels).toEqual(['No file matches.', ...OFFERS])
  await workbench.screenshot('search-offers')
  // A build this small shows its progress only for a moment.
  const seen = await workbench.page.evaluateHandle(() => {
    const [list, texts] = [document.querySelector('.quick-input-list'), []]
    new MutationObserver(() => texts.push(list.textContent)).observe(list, { childList: true, subtree: true })
    return texts
  })
  await workbench.pick('Add the home folder')
  await expect.poll(labels).toEqual(['payslip.pdf', 'Add another folder to the index…'])
  expect((await seen.jsonValue()).join()).toMatch(/Indexing ~…\d+ files so far/)
  expect(readFileSync(join(dsh.scratch.dshHome, 'bridle/config.yml'), 'utf8')).toContain('- "~"')

  await workbench.input.fill('payr')
  await workbench.picks.filter({ hasText: 'No file matches' }).waitFor()
  await workbench.pick('Add another folder')
  await workbench.picks.filter({ hasText: '.dsh' }).waitFor()
  await workbench.input.fill(join(dsh.scratch.root, 'other disk/'))
  await workbench.picks.filter({ hasText: '.dsh' }).waitFor({ state: 'detached' })
  await button('Index')
  await expect.poll(labels).toContain('payroll.csv')
  await workbench.input.fill('pay')
  await expect.poll(labels).toContain('payslip.pdf')
  await workbench.screenshot('search-everywhere')
  await press('Control+Alt+P')
  await expect.poll(labels).toEqual(PAY)
  await workbench.input.fill('payr')
  await workbench.pick('Search everywhere')
  await expect.poll(labels).toContain('payroll.csv')
})
