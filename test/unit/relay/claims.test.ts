import { expect, test } from 'vitest'
import { MINUTE } from '../../support/relay.ts'
import { freshQueue } from './queue.ts'

async function queueWithTask() {
  const queue = freshQueue()
  return { ...queue, id: (await queue.user.push({ title: 'Ship it' })).id }
}

test('a claim without an id takes the most urgent, oldest ready task', async () => {
  const { user, agent } = freshQueue()
  const low = await user.push({ title: 'low', priority: 'low' })
  await user.push({ title: 'blocked', priority: 'urgent', dependsOn: [low.id] })
  for (const title of ['first', 'second']) await user.push({ title, priority: 'high' })
  const claimed = []
  for (const name of ['a', 'b', 'c']) claimed.push((await agent(name).claim()).title)
  expect(claimed).toEqual(['first', 'second', 'low'])
  await expect(agent('d').claim()).rejects.toMatchObject({ code: 'nothing-ready' })
  await agent('c').finish(low.id, 'ok')
  expect((await agent('d').claim()).title).toBe('blocked')
})

test("a claim without an id keeps to the caller's project, and takes unscoped tasks only outside any", async () => {
  const { agent } = freshQueue()
  const blog = await agent('a', { project: '/code/blog' }).push({ title: 'blog', priority: 'urgent' })
  await agent('a', { project: null }).push({ title: 'unscoped' })
  await expect(agent('b').claim()).rejects.toThrow('claimed by id: 1')
  expect((await agent('b', { project: null }).claim()).title).toBe('unscoped')
  await expect(agent('b', { project: null }).claim()).rejects.toThrow('No task is ready')
  expect((await agent('b').claim(blog.id)).claimedBy).toBe('b')
})

test('a claim is stale after 30 idle minutes, and renewing it starts them again', async () => {
  const { id, agent, clock, user } = await queueWithTask()
  await agent('a').claim(id)
  clock.now += 29 * MINUTE
  await agent('a').renew()
  clock.now += 30 * MINUTE - 1
  await agent('b').renew()
  await expect(agent('b').claim(id)).rejects.toThrow('already claimed by a')
  clock.now += 1
  expect((await user.details(id)).task.stale).toBe(true)
  expect(await agent('b').claim()).toMatchObject({ id, claimedBy: 'b', stale: false })
})

test('a late result is refused with the reason and kept, but is accepted if nobody took over', async () => {
  const { id, agent, clock, user } = await queueWithTask()
  const untouched = await agent('a').claim((await user.push({ title: 'Other' })).id)
  await agent('a').claim(id)
  clock.now += 31 * MINUTE
  await expect(agent('b').finish(id, 'early')).rejects.toThrow('you can claim the task')
  await agent('b').claim(id)
  await expect(agent('a').finish(id, 'late work')).rejects.toThrow(/claimed by b\. Your claim went stale.*kept/)
  const { task, history } = await user.details(id)
  expect(task).toMatchObject({ status: 'claimed', result: null })
  expect(history.at(-1)).toMatchObject({ action: 'result-refused', by: 'a', result: 'late work' })
  expect((await agent('a').finish(untouched.id, 'slow')).status).toBe('done')
})

test("a person's claim never goes stale, and no agent can end it", async () => {
  const { id, agent, clock, user } = await queueWithTask()
  await user.claim(id)
  clock.now += 1e6 * MINUTE
  const other = agent('a')
  for (const attempt of [other.claim(id), other.finish(id, 'x'), other.cancel(id), other.release(id, 'user')])
    await expect(attempt).rejects.toThrow('claimed by user')
})

test("parent and subagent finish each other's claims, but siblings and forks do not", async () => {
  const { id, agent, user } = await queueWithTask()
  const [one, two] = ['one', 'two'].map((name) => agent(name, { ancestors: ['parent'] }))
  await one.claim(id)
  for (const attempt of [two.claim(id), two.finish(id, 'x'), agent('parent').claim(id), one.claim(id)])
    await expect(attempt).rejects.toThrow('claimed by one')
  expect((await agent('parent').finish(id, 'by parent')).status).toBe('done')

  const second = await agent('parent').claim((await user.push({ title: 'Next' })).id)
  await expect(one.claim(second.id)).rejects.toThrow('You can finish or release it')
  expect((await two.finish(second.id, 'by child')).result).toBe('by child')
})

test("a parent's open turn keeps its subagent's claim alive, and a sibling's does not", async () => {
  const { id, agent, clock, user } = await queueWithTask()
  await agent('one', { ancestors: ['parent'] }).claim(id)
  clock.now += 31 * MINUTE
  await agent('two', { ancestors: ['parent'] }).renew()
  expect((await user.details(id)).task.stale).toBe(true)
  await agent('parent').renew()
  expect((await user.details(id)).task.stale).toBe(false)
})

test('a force-release ends only the claim that it names, and that holder must claim again to finish', async () => {
  const { id, agent, user } = await queueWithTask()
  await agent('a').claim(id)
  await expect(user.release(id)).rejects.toThrow('claimed by a')
  await expect(user.release(id, 'earlier holder')).rejects.toThrow('claimed by a')
  await user.release(id, 'a')
  await expect(agent('a').finish(id, 'late')).rejects.toThrow('user ended your claim')
  await agent('a').claim(id)
  expect((await agent('a').finish(id, 'in time')).result).toBe('in time')
})

test("a ticket lets exactly one agent take a person's claim", async () => {
  const { id, agent, user } = await queueWithTask()
  const ticket = await user.offer(id)
  await expect(agent('stranger', { ticket: 'another' }).claim(id)).rejects.toThrow('claimed by user')
  expect(await agent('a', { ticket }).claim(id)).toMatchObject({ claimedBy: 'a', claimedByAgent: true })
  await expect(agent('b', { ticket }).claim(id)).rejects.toThrow('claimed by a')
  await expect(user.offer(id)).rejects.toThrow('claimed by a')
})

test('of parallel claims in one process, one wins', async () => {
  const { id, agent } = await queueWithTask()
  const outcomes = await Promise.allSettled(Array.from({ length: 20 }, (_, index) => agent(`a${index}`).claim(id)))
  expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1)
})
