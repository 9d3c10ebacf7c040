import fc from 'fast-check'
import { readFileSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkRelay, openRelay } from '../../../dsh-plugin/core/relay/index.ts'
import { oldQueue, oldTask, titles } from '../../support/relay.ts'
import { writeFiles } from '../../support/scratch.ts'
import { freshQueue } from './queue.ts'

const at = '2027-03-01T08:00:00.000Z'
const handoff = { sessionId: '__proto__', summary: '写到一半。\nNext: tests.', openTasks: 1, updatedAt: at }
const QUEUE = oldQueue(
  [
    oldTask(1, { status: 'done', claimedBy: 'b', claimedAt: at, doneAt: at, result: 'ok', tags: ['web', '前端'] }),
    oldTask(2, { status: 'claimed', claimedBy: 'c', claimedAt: at, description: 'x'.repeat(5000) }),
    oldTask(3, { priority: 'urgent', id: '__proto__' }),
  ],
  [handoff],
)
const TEXT = JSON.stringify(QUEUE, null, 2)

test.each([
  ['UTF-8', TEXT],
  ['a BOM and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
])('a queue.json saved with %s is imported whole, is left unchanged, and exports as it was', async (_, content) => {
  const { root, user } = freshQueue()
  writeFiles(root, { 'queue.json': content })
  expect(await user.export()).toBe(`${TEXT}\n`)
  expect(readFileSync(join(root, 'queue.json'))).toEqual(Buffer.from(content))
  expect((await user.list({ status: 'claimed' })).tasks).toMatchObject([{ project: null, stale: true }])
})

test('a changed queue.json brings only its new ids, whatever became of the old ones', async () => {
  const { root, user, reopen } = freshQueue()
  const tasks = [1, 2, 3].map((number) => oldTask(number))
  writeFiles(root, { 'queue.json': JSON.stringify(oldQueue(tasks.slice(0, 2))) })
  await user.delete(tasks[0].id)
  await user.edit(tasks[1].id, { title: 'Renamed' })
  writeFiles(root, { 'queue.json': JSON.stringify({ ...oldQueue(tasks), counter: 40 }) })
  expect(titles(await reopen().as({ name: 'other', project: null }).list())).toEqual(['Old task 3', 'Renamed'])
  expect((await user.push({ title: 'new' })).id).toMatch(/-41$/)
})

const withTask = (fields) => JSON.stringify(oldQueue([oldTask(1), oldTask(2, fields)]))

test.each([
  ['cut off', TEXT.slice(0, 300), 'JSON'],
  ['empty', '', 'JSON'],
  ['not UTF-8', Buffer.from([0x7b, 0x22, 0xd6, 0xd0, 0x22, 0x7d]), 'UTF-8'],
  ['another kind of file', '{"name": "x"}', 'tasks'],
  ['wrong in one status', withTask({ status: 'later' }), '-2.status'],
  ['wrong in one time', withTask({ createdAt: '01/02/2027' }), '-2.createdAt'],
  ['holding a command as an id', withTask({ id: 'x" & calc' }), 'an id has only'],
  ['holding one id twice', TEXT.replace('"id": "__proto__"', `"id": "${oldTask(1).id}"`), 'its own id'],
  ['holding a cycle', withTask({ dependsOn: [oldTask(2).id] }), 'cycle'],
])('a queue.json that is %s is named and skipped whole, and the queue works', async (_, content, cause) => {
  const { root, user, relay } = freshQueue()
  writeFiles(root, { 'queue.json': content })
  await user.push({ title: 'works' })
  expect(titles(await user.list())).toEqual(['works'])
  expect(relay.importProblems()).toEqual([expect.stringContaining(`${join(root, 'queue.json')} was not imported`)])
  expect(relay.importProblems()[0]).toContain(cause)

  writeFiles(root, { 'queue.json': TEXT })
  expect((await user.list()).total).toBe(4)
  expect([relay.importProblems(), (await checkRelay(root)).problems]).toEqual([[], []])
})

test('a file of more than 100 MiB is refused unread', async () => {
  const { root, relay } = freshQueue()
  const file = join(root, 'large.json')
  writeFiles(root, { 'large.json': TEXT })
  truncateSync(file, 100 * 1024 ** 2 + 1)
  await expect(relay.importFile(file)).rejects.toThrow('at most 100 MiB')
})

test('an export never replaces the database, a backup or a skipped queue.json, but may replace an imported one', async () => {
  const { root, user, relay } = freshQueue()
  const old = join(root, 'queue.json')
  writeFiles(root, { 'queue.json': TEXT.slice(0, 300) })
  await user.push({ title: 'Kept' })
  for (const name of ['relay.db', 'relay.db-journal', 'backups/relay-2027-03-01.db', 'queue.json'])
    await expect(relay.exportFile(join(root, name))).rejects.toThrow('would destroy queue data')
  expect([titles(await user.list()), readFileSync(old, 'utf8')]).toEqual([['Kept'], TEXT.slice(0, 300)])

  writeFiles(root, { 'queue.json': TEXT })
  await relay.exportFile(old)
  expect(JSON.parse(readFileSync(old, 'utf8')).orderedIds).toHaveLength(4)
})

test("the default queue imports from ~/.dsh when the DSH home is elsewhere, and a profile's own does not", async () => {
  const { homes, root } = freshQueue()
  writeFiles(root, { 'queue.json': TEXT })
  const moved = { ...homes, dshHome: join(homes.home, 'elsewhere') }
  const totals = []
  for (const relay of [openRelay(moved), openRelay(moved, join(homes.home, 'apart'))]) {
    totals.push((await relay.as({ name: 'user', project: null }).list()).total)
    relay.close()
  }
  expect(totals).toEqual([3, 0])
})

test("an export carries dependencies, a person's claim and each of their handoffs to another queue", async () => {
  const [from, to] = [freshQueue(), freshQueue()]
  const first = await from.user.claim((await from.user.push({ title: 'first' })).id)
  await from.user.push({ title: 'second', dependsOn: [first.id] })
  for (const project of ['/a', '/b']) await from.relay.as({ name: 'user', project }).writeHandoff(project)
  writeFiles(to.homes.home, { 'moved.json': await from.user.export() })
  const file = join(to.homes.home, 'moved.json')
  expect(await to.relay.importFile(file)).toEqual({ tasks: 2, handoffs: 2 })
  expect(await to.relay.importFile(file)).toEqual({ tasks: 0, handoffs: 0 })
  expect((await to.user.list()).tasks).toMatchObject([
    { waitingFor: [first.id] },
    { claimedBy: 'user', leaseEndsAt: null },
  ])
})

test('any value in any place of a queue.json is imported or refused with the name of the file', async () => {
  const { homes, relay } = freshQueue()
  const file = join(homes.home, 'fuzzed.json')
  let number = 0
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.keys({ ...QUEUE, ...oldTask(0), ...handoff })),
      fc.jsonValue(),
      async (key, value) => {
        const change = (object) => (key in object ? { ...object, [key]: value } : object)
        const content = change(oldQueue([change(oldTask(++number))], [change(handoff)]))
        writeFiles(homes.home, { 'fuzzed.json': JSON.stringify(content) })
        const refusal = await relay.importFile(file).then(
          () => undefined,
          (error) => error,
        )
        expect(refusal?.message ?? `${file} was not imported`).toContain(`${file} was not imported`)
      },
    ),
  )
})
