import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SHOP, titles } from '../../support/relay.ts'
import { freshQueue } from './queue.ts'

test('a pushed task has the id and the fields of dsh-task-relay', async () => {
  const { agent, clock } = freshQueue()
  expect(await agent('a').push({ title: '写文档' })).toMatchObject({
    id: `T${clock.now}-1`,
    title: '写文档',
    description: '',
    priority: 'normal',
    status: 'open',
    sourceSession: 'a',
    claimedBy: null,
    claimedAt: null,
    doneAt: null,
    result: null,
    tags: [],
    createdAt: '2027-03-01T09:00:00.000Z',
  })
})

test.each([
  [{ title: ' \n' }, 'title must not be empty'],
  [{ title: '字'.repeat(201) }, 'at most 200'],
  [{ description: 'x'.repeat(4001) }, 'at most 4000'],
  [{ tags: Array(11).fill('t') }, 'at most 10 tags'],
  [{ tags: ['t'.repeat(41)] }, 'at most 40'],
  [{ priority: 'soon' }, 'urgent, high, normal, low'],
  [{ dependsOn: ['__proto__'] }, 'There is no task __proto__'],
])('bad input is refused and nothing is stored: %#', async (fields, message) => {
  const { user } = freshQueue()
  await expect(user.push({ title: 'ok', ...fields })).rejects.toThrow(message)
  expect((await user.list()).total).toBe(0)
})

test('text at the limits is kept whole, and a NUL cuts nothing off', async () => {
  const { user } = freshQueue()
  const fields = { title: '😀'.repeat(200), description: '字'.repeat(4000), tags: Array(10).fill('t'.repeat(40)) }
  expect(await user.push(fields)).toMatchObject(fields)
  expect((await user.push({ title: 'a\0b' })).title).toBe('a\uFFFDb')
})

test('a cycle is refused, however long', async () => {
  const { user } = freshQueue()
  const first = await user.push({ title: 'first' })
  let last = first
  for (let count = 0; count < 5; count++) last = await user.push({ title: 'next', dependsOn: [last.id] })
  for (const { id } of [first, last]) await expect(user.edit(first.id, { dependsOn: [id] })).rejects.toThrow('cycle')
  expect((await user.details(first.id)).history).toHaveLength(1)
})

test('a deleted dependency blocks its dependents unless it was done', async () => {
  const { user } = freshQueue()
  const needed = await user.push({ title: 'needed' })
  const { id } = await user.push({ title: 'waiting', dependsOn: [needed.id] })
  expect((await user.cancel(needed.id)).leftBlocked).toEqual([id])
  await expect(user.claim(id)).rejects.toThrow(`${needed.id} (deleted)`)
  await user.restore(needed.id)
  await user.finish(needed.id, 'ok')
  await user.delete(needed.id)
  expect((await user.claim()).id).toBe(id)
  expect(await user.restore(needed.id)).toMatchObject({ status: 'done', result: 'ok' })
})

test('the history holds every change, with the text that it replaced', async () => {
  const { user, agent } = freshQueue()
  const { id } = await agent('a').push({ title: 'Old' })
  await user.edit(id, { title: 'New', priority: 'normal' })
  await agent('a').claim(id)
  await agent('a').cancel(id)
  await user.finish(id, 'First result')
  await user.reopen(id)
  await user.delete(id)
  await user.restore(id)
  expect((await user.details(id)).history.map(({ at: _at, ...entry }) => entry)).toEqual([
    { by: 'a', action: 'created' },
    { by: 'user', action: 'edited', before: { title: 'Old' }, after: { title: 'New' } },
    { by: 'a', action: 'claimed' },
    { by: 'a', action: 'released' },
    { by: 'user', action: 'finished', result: 'First result' },
    ...['reopened', 'deleted', 'restored'].map((action) => ({ by: 'user', action })),
  ])
})

test('a list shows this project and unscoped tasks newest first, pages, and counts the rest', async () => {
  const { user, agent } = freshQueue()
  await user.push({ title: 'one', tags: ['a'], priority: 'low' })
  await agent('x', { project: null }).push({ title: 'two', tags: ['b', 'ab'] })
  await agent('x', { project: '/code/blog' }).push({ title: 'other', tags: ['a'] })
  await user.claim((await user.push({ title: 'three', priority: 'urgent' })).id)
  expect(await user.list()).toMatchObject({ total: 3, elsewhere: 1 })
  expect(titles(await user.list())).toEqual(['three', 'two', 'one'])
  expect(titles(await user.list({ limit: 1, offset: 1 }))).toEqual(['two'])
  expect(titles(await user.list({ scope: 'all', status: 'open' }))).toEqual(['other', 'two', 'one'])
  expect(titles(await user.list({ priority: 'low' }))).toEqual(['one'])
  expect(await user.list({ tags: ['a', 'z'] })).toMatchObject({ tasks: [{ title: 'one' }], total: 1, elsewhere: 1 })
  await expect(user.list({ limit: -1 })).rejects.toThrow('whole number')
})

test('a search finds its words as plain text, in any letter case', async () => {
  const { user } = freshQueue()
  const pieces = ['a', 'B', 'é', 'É', 'ж', '字', '😀', '%', '_', '\\', '*', '?', '[', ']', '^', '-', "'", '"', ',']
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength })
  const tasks = fc.sample(fc.record({ title: text(12), tags: fc.array(text(4), { maxLength: 2 }) }), 60)
  const stored = []
  for (const task of tasks) stored.unshift(await user.push(task))
  await fc.assert(
    fc.asyncProperty(fc.array(text(2), { minLength: 1, maxLength: 2 }), async (words) => {
      const holds = ({ id, title, tags }, word) =>
        [id, title, ...tags].join(' ').toLowerCase().includes(word.toLowerCase())
      const expected = stored.filter((task) => words.every((word) => holds(task, word)))
      expect((await user.list({ search: words.join(' '), limit: 100 })).tasks).toEqual(expected)
    }),
  )
})

test('a session has one current handoff, and a person has one in each project', async () => {
  const { user, agent, relay, clock } = freshQueue()
  await user.push({ title: 'open' })
  await agent('a').writeHandoff('first')
  await user.writeHandoff('mine here')
  await relay.as({ name: 'user', project: '/code/blog' }).writeHandoff('mine there')
  clock.now++
  expect(await agent('a').writeHandoff('second')).toMatchObject({ sessionId: 'a', openTasks: 1, project: SHOP })
  expect(await user.readHandoffs()).toMatchObject({
    handoffs: [{ summary: 'second' }, { summary: 'mine here' }],
    total: 2,
    elsewhere: 1,
  })
  expect((await agent('b', { project: null }).readHandoffs({ sessionId: 'a' })).total).toBe(1)
  await expect(user.writeHandoff('x'.repeat(2001))).rejects.toThrow('at most 2000')
})
