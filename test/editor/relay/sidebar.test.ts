import { expect, test } from 'vitest'
import { oldQueue, oldTask } from '../../support/relay.ts'
import { writeFiles } from '../../support/scratch.ts'
import { answer, chooseFromMenu, clickInline, confirmPicks, shownGroups, taskRow } from '../pages/relay.ts'
import { useSidebar } from './suite.ts'

const SESSION = 'session-4f1c9a2e-77b0-4c1d-9e55-0a6b3c8d2f10'
const files = { 'src/cart.ts': 'export const cart = []\n\n// TODO: round the total\nexport const total = 0\n' }
let workbench, dsh, relay, user, agent
const group = useSidebar({ files, profiles: [] }, (made) => ({ workbench, dsh, relay, user, agent } = made))

const find = async (search) => (await user.list({ search, scope: 'all' })).tasks[0]
const stored = (search) => expect.poll(() => find(search))

test('an empty queue shows a welcome view, from which the first task is made', async () => {
  const button = workbench.page.locator('.welcome-view-content').getByRole('button', { name: 'New Task' })
  await button.waitFor()
  await workbench.screenshot('relay-welcome')
  await button.click()
  await answer(workbench, 'Review the release notes')
  await group('Ready').toEqual(['Review the release notes'])
})

test("agents' work shows in its group as it happens, and a claim goes stale without any write", async () => {
  const planner = agent(SESSION)
  const push = (title, more) => planner.push({ title, ...more })
  const retries = await push('Add retries to payments', { priority: 'high', tags: ['payments'] })
  await push('Rotate the staging key', { priority: 'urgent', description: 'It expires on Friday.\n先通知运维。' })
  await push('整理接口文档', { priority: 'low' })
  await push('Load-test checkout', { dependsOn: [retries.id] })
  await planner.claim(retries.id)
  await planner.finish((await push('Fix the login loop')).id, 'The cookie is now cleared first.')
  await planner.writeHandoff('Login is fixed. Retries are half done: see src/payment-client.ts.')
  await agent('session-away', { leaseMs: 1500 }).claim((await push('Upgrade the linter')).id)
  await agent('session-blog', { project: '/code/blog' }).push({ title: 'Write the launch post' })

  await taskRow(workbench, /Upgrade the linter.*Stale/).waitFor()
  await clickInline(workbench, 'Review the release notes', 'Claim')
  await taskRow(workbench, /^Done/).click()
  await expect
    .poll(() => shownGroups(workbench))
    .toEqual({
      Mine: ['Review the release notes'],
      Ready: ['Rotate the staging key', '整理接口文档'],
      'In progress': ['Add retries to payments', 'Upgrade the linter'],
      Blocked: ['Load-test checkout'],
      Done: ['Fix the login loop'],
      Handoffs: [expect.stringContaining('Login is fixed.')],
      '1 more in other projects': [],
    })
  expect(await taskRow(workbench, 'Add retries').innerText()).toContain('4f1c9a2e · just now')
  await workbench.page.getByRole('tab', { name: /Ready tasks: 3/ }).waitFor()

  await user.edit(retries.id, { description: 'Retry on 502 and 503, three times at most.\n超时不要重试。' })
  await taskRow(workbench, 'Add retries').click()
  await workbench.webview().getByText('edited it').waitFor()
  for (const theme of ['light', 'contrast', 'dark']) {
    await workbench.theme(theme)
    await workbench.screenshot(`relay-${theme}`)
  }
})

test('a task is edited on its page, where bad input is refused without losing the draft', async () => {
  const page = workbench.webview()
  await chooseFromMenu(workbench, 'Rotate the staging key', 'Edit Task')
  await page.getByLabel('Description').fill('First line\nSecond line')
  await page.getByLabel('Title').fill('x'.repeat(201))
  await page.getByRole('button', { name: 'Save' }).click()
  await page.getByText('at most 200 characters').waitFor()
  await workbench.screenshot('relay-edit')
  await user.edit((await find('Rotate')).id, { tags: ['ops'] })
  await page.getByLabel('Title').fill('Rotate the key')
  await page.getByRole('button', { name: 'Save' }).click()
  await page.getByRole('heading', { name: 'Rotate the key' }).waitFor()
  expect(await find('Rotate')).toMatchObject({ description: 'First line\nSecond line', tags: ['ops'] })
})

test('a person releases, reprioritises, finishes and reopens a task, and undoes deleting it', async () => {
  const title = 'Review the release notes'
  await clickInline(workbench, title, 'Release')
  await group('Mine').toEqual([])
  await chooseFromMenu(workbench, title, 'Set Task Priority')
  await workbench.pick('Low')
  await taskRow(workbench, `${title}, Low`).waitFor()
  await chooseFromMenu(workbench, title, 'Finish Task')
  await answer(workbench, '没有问题')
  await group('Done').toEqual([title, 'Fix the login loop'])
  expect(await find(title)).toMatchObject({ result: '没有问题', claimedBy: 'user' })
  await clickInline(workbench, title, 'Reopen')
  await group('Ready').toContain(title)
  await chooseFromMenu(workbench, title, 'Delete Task')
  await group('Ready').not.toContain(title)
  await workbench.notification('Deleted').getByRole('button', { name: 'Undo' }).click()
  await group('Ready').toContain(title)
})

test('force-releasing asks first, and dependencies are chosen from a list', async () => {
  await chooseFromMenu(workbench, 'Add retries', 'Force Release')
  await workbench.page.getByRole('dialog').getByRole('button', { name: 'Force Release' }).click()
  await group('Ready').toContain('Add retries to payments')
  await chooseFromMenu(workbench, 'Add retries', 'Set Task Dependencies')
  await workbench.pick('Rotate the key')
  await confirmPicks(workbench)
  await group('Blocked').toEqual(['Add retries to payments', 'Load-test checkout'])
})

test('a selection becomes a task that links back to its file and line', async () => {
  await workbench.open('src/cart.ts')
  await workbench.inHost(
    (vscode) => void (vscode.window.activeTextEditor.selection = new vscode.Selection(2, 0, 3, 22)),
  )
  await workbench.execute('bridle.relay.createFromSelection')
  await expect.poll(() => workbench.input.inputValue()).toBe('round the total')
  await workbench.input.press('Enter')
  await stored('round').toMatchObject({
    description: 'src/cart.ts:3\n\n// TODO: round the total\nexport const total = 0',
  })
  await workbench.execute('workbench.action.closeAllEditors')
  await taskRow(workbench, 'round the total').click()
  await workbench.webview().getByRole('button', { name: 'cart.ts:3' }).click()
  await expect.poll(() => workbench.inHost((vscode) => vscode.window.activeTextEditor?.selection.start.line)).toBe(2)
})

test('markup in a task stays text in the tree, the tooltip, the page and a notification', async () => {
  const markup = '<img src=x> [go](command:bridle.relay.create) $(zap) **b**'
  await user.push({ title: markup, description: markup, priority: 'urgent' })
  await group('Ready').toContain(markup)
  await taskRow(workbench, '<img').hover({ position: { x: 80, y: 10 } })
  const tooltip = workbench.page.locator('.monaco-hover').filter({ hasText: markup })
  await tooltip.waitFor()
  expect(await tooltip.locator('a, img').count()).toBe(0)
  await taskRow(workbench, '<img').click({ position: { x: 80, y: 10 } })
  await workbench.webview().getByRole('heading', { name: markup }).waitFor()
  expect(await workbench.webview().locator('a, img').count()).toBe(0)
  await workbench.webview().getByRole('button', { name: 'Delete' }).click()
  await workbench.notification('command:bridle').waitFor()
  expect(await workbench.notification('Deleted').locator('.notification-list-item-message a').count()).toBe(0)
})

test('a handoff is written and read, and the filter narrows every group', async () => {
  await workbench.command('Write Handoff')
  await workbench.page.getByText('Write a handoff').waitFor()
  await answer(workbench, '明天先做接口文档')
  await taskRow(workbench, '明天先做接口文档').click()
  await workbench.webview().getByRole('heading', { name: 'Handoff from user' }).waitFor()
  await workbench.execute('bridle.relay.filter')
  await answer(workbench, '接口')
  await expect
    .poll(async () => Object.values(await shownGroups(workbench)).flat())
    .toEqual(['整理接口文档', '明天先做接口文档'])
  await workbench.execute('bridle.relay.clearFilter')
  await group('Blocked').toHaveLength(2)
})

test('other projects can be shown, and an imported task is given a project', async () => {
  await taskRow(workbench, 'more in other projects').click()
  await taskRow(workbench, /Write the launch post.*blog/).waitFor()
  await workbench.execute('bridle.relay.showThisProject')
  await group('Ready').not.toContain('Write the launch post')

  writeFiles(relay.root, { 'queue.json': '{"tasks": {' })
  await workbench.page.getByText('queue.json was not imported').waitFor()
  writeFiles(relay.root, { 'queue.json': JSON.stringify(oldQueue([oldTask(1)])) })
  await taskRow(workbench, /Old task 1.*No project/).waitFor()
  await workbench.execute('bridle.relay.assignProject')
  await workbench.pick('Old task 1')
  await confirmPicks(workbench)
  await workbench.pick('我的 app')
  await stored('Old task').toMatchObject({ project: dsh.scratch.project })
})
