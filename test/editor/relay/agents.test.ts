import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { openRelay } from '../../../dsh-plugin/core/relay/index.ts'
import { writeStatus } from '../../../dsh-plugin/core/status/index.ts'
import { call } from '../../support/model.ts'
import { oldQueue, oldTask } from '../../support/relay.ts'
import { logRows } from '../pages/hook-log.ts'
import { choosePath, clickInline, scrollTo, taskRow } from '../pages/relay.ts'
import { useSidebar } from './suite.ts'

let workbench, dsh, relay, user, agent
const group = useSidebar(
  { settings: { 'files.simpleDialog.enable': true } },
  (made) => ({ workbench, dsh, relay, user, agent } = made),
)

test('two DSH processes and the sidebar race for one task: one wins, and the others are told who', async () => {
  const { id } = await user.push({ title: 'Only one may win' })
  await taskRow(workbench, 'Only one may win').click()
  const button = await workbench.webview().getByRole('button', { name: 'Claim' }).elementHandle()
  const start = Promise.withResolvers()
  dsh.model.respond(({ toolResults }) => (toolResults.length ? 'Done.' : start.promise))
  const runs = Promise.all([dsh.headless('Race'), dsh.headless('Race')])
  await expect.poll(() => dsh.model.requests.length, { timeout: 90_000 }).toBe(2)
  // All three wait behind one lock, and so start together.
  const gate = new DatabaseSync(join(relay.root, 'relay.db'), { timeout: 10_000 })
  gate.exec('BEGIN IMMEDIATE')
  await button.evaluate((element) => element.click())
  start.resolve(call('task_claim', { id }))
  for (const { sessionId } of dsh.model.requests)
    await expect.poll(() => dsh.events(sessionId).some(({ type }) => type === 'tool/call')).toBe(true)
  gate.close()
  await runs

  const { task, history } = await user.details(id)
  expect(history.map(({ action }) => action)).toEqual(['created', 'claimed'])
  const refusal = `already claimed by ${task.claimedBy}`
  for (const { sessionId, toolResults } of dsh.model.requests.slice(2))
    expect(toolResults[0].includes(refusal)).toBe(sessionId !== task.claimedBy)
  if (task.claimedBy !== 'user') await workbench.notification(refusal).waitFor()
})

test('losing a claim to an agent says who won', async () => {
  const { id } = await user.push({ title: 'Too slow' })
  await workbench.execute('bridle.relay.claim')
  await workbench.picks.filter({ hasText: 'Too slow' }).waitFor()
  await agent('session-quick').claim(id)
  await workbench.pick('Too slow')
  await workbench.notification('already claimed by session-quick').waitFor()
  expect((await user.details(id)).task.claimedBy).toBe('session-quick')
})

test("Run in DSH hands the user's claim to an agent in a profile's own queue, and links to its hook log", async () => {
  const root = join(dsh.scratch.home, 'web queue')
  const status = { pid: 1, startedAt: 1, endedAt: 2, bundleVersion: '0', nodeVersion: '22', features: {} }
  writeStatus(dsh.scratch.homes, { ...status, profile: 'web', relayRoot: '~/web queue' })
  const apart = openRelay(dsh.scratch.homes, root).as({ name: 'user', project: dsh.scratch.project })
  const { id } = await apart.claim((await apart.push({ title: 'Tidy "up" & $(exit)' })).id)
  await workbench.execute('bridle.relay.switchQueue')
  await workbench.pick('web queue')
  await group('Mine').toEqual(['Tidy "up" & $(exit)'])

  dsh.model.play(call('task_claim', { id }), call('task_done', { id, result: 'Tidied.' }), 'All tidy now.')
  await clickInline(workbench, 'Tidy', 'Run Task in DSH')
  await expect.poll(async () => (await apart.details(id)).task.result, { timeout: 90_000 }).toBe('Tidied.')
  const { sessionId, userTexts } = dsh.model.requests[0]
  expect(userTexts.join()).toContain(id)
  expect(userTexts.join()).not.toContain('Tidy "up"')
  expect((await apart.details(id)).history.at(-2)).toMatchObject({
    action: 'took-offered',
    by: sessionId,
    from: 'user',
  })
  await workbench.page.locator('.terminal-wrapper.active').waitFor()
  await workbench.execute('bridle.relay.open', { taskId: id })
  await workbench.webview().getByText('finished it').waitFor()
  await workbench.screenshot('relay-run-in-dsh')
  await workbench.webview().getByRole('button', { name: 'Hook log' }).click()
  await logRows(workbench).filter({ hasText: 'task_claim' }).first().waitFor()
})

test('a long group shows a page at a time, and the queue is exported and imported through dialogs', async () => {
  const file = join(dsh.scratch.home, 'moved.json')
  writeFileSync(file, JSON.stringify(oldQueue(Array.from({ length: 60 }, (_, index) => oldTask(index + 1)))))
  await workbench.execute('bridle.relay.import')
  await choosePath(workbench, file)
  await workbench.notification('New tasks: 60').waitFor()
  await taskRow(workbench, /^Ready, 60/).hover()
  const last = taskRow(workbench, 'Old task 60')
  await scrollTo(workbench, taskRow(workbench, 'Show more (10 left)'))
  expect(await last.count()).toBe(0)
  await taskRow(workbench, 'Show more').click()
  await scrollTo(workbench, last)

  const exported = join(dsh.scratch.home, 'exported.json')
  await workbench.execute('bridle.relay.export')
  await choosePath(workbench, exported)
  await workbench.notification('Exported to').waitFor()
  expect(JSON.parse(readFileSync(exported, 'utf8')).orderedIds).toHaveLength(61)
})

test('a damaged queue is named in the view with the way back, and recovers with its file', async () => {
  const file = join(dsh.scratch.home, 'web queue', 'relay.db')
  const whole = readFileSync(file)
  writeFileSync(file, 'not a database, but long enough to be read as one'.repeat(9))
  await workbench.page
    .getByText(/relay\.db is damaged.*daily backup/)
    .first()
    .waitFor()
  await workbench.screenshot('relay-damaged')
  writeFileSync(file, whole)
  await group('Mine').toEqual([])
})
