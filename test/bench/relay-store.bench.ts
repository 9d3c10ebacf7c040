import { spawnSync } from 'node:child_process'
import { renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openRelay } from '../../dsh-plugin/core/relay/index.ts'
import { openStore } from '../../dsh-plugin/core/relay/store/store.ts'
import { asAgent, usedQueue } from '../support/relay.ts'
import { createScratch, writeFiles } from '../support/scratch.ts'
import { percentile, report, sideBySide, timeOnce } from './measure.ts'

const scratch = createScratch()
const SIZES = [1000, 10_000, 100_000]
const queues = {}
for (const size of SIZES) {
  const relay = openRelay(scratch.homes, join(scratch.root, String(size)))
  writeFiles(relay.root, { 'queue.json': JSON.stringify(usedQueue(size)) })
  const desk = relay.as(asAgent('bench', { project: null }))
  report(`Import ${size} tasks, with the day's backup`, await timeOnce(() => desk.list()), 'ms')
  queues[size] = { relay, desk, held: [] }
}

const OPERATIONS = {
  push: ({ desk }) => desk.push({ title: 'Add retries', description: 'Three times at most.', tags: ['payments'] }),
  claim: async ({ desk, held }) => held.push((await desk.claim()).id),
  finish: ({ desk, held }) => desk.finish(held.pop(), 'Done.'),
  list: ({ desk }) => desk.list(),
  'list the most urgent': ({ desk }) => desk.list({ status: 'open', blocked: false, order: 'urgent' }),
  'list the last finished': ({ desk }) => desk.list({ status: 'done', order: 'finished' }),
  'list by tag': ({ desk }) => desk.list({ tags: ['area-7'] }),
  search: ({ desk }) => desk.list({ search: 'step 777' }),
}
for (const [name, operate] of Object.entries(OPERATIONS)) {
  const scans = /tag|search/.test(name)
  const contenders = Object.fromEntries(SIZES.map((size) => [size, () => operate(queues[size])]))
  const times = await sideBySide(scans ? 9 : 200, contenders)
  for (const size of SIZES) report(`${name}, ${size} tasks`, times[size].p50, 'ms')
  if (!scans) report(`${name}, 100,000 tasks against 1,000`, times[100_000].p50 / times[1000].p50, '×', { atMost: 2 })
}

// dsh-task-relay rewrites its file for each write, and does not sync it. The floor is the smallest commit.
const content = usedQueue(10_000)
const file = join(scratch.root, 'rewritten.json')
const queue = queues[10_000]
const store = openStore(join(scratch.root, 'floor'))
function rewrite(flush) {
  writeFileSync(`${file}.tmp`, JSON.stringify(content, null, 2), { flush })
  renameSync(`${file}.tmp`, file)
}
const RIVALS = { 'rewriting JSON': () => rewrite(false), 'rewriting JSON and syncing it': () => rewrite(true) }
const OURS = {
  push: () => OPERATIONS.push(queue),
  claim: () => OPERATIONS.claim(queue),
  'push after the file was closed': () => (queue.relay.close(), OPERATIONS.push(queue)),
}
const floor = (round) =>
  store.transact('write', (db) =>
    db.run("REPLACE INTO imports (rowid, file, stamp, counter) VALUES (1, '', '', ?)", round),
  )
// In runs, since a sync that follows a rewrite at once waits for the rewrite's megabytes too.
const samples = {}
for (let run = 0; run < 5; run++)
  for (const [name, write] of Object.entries({ ...RIVALS, floor, ...OURS }))
    for (let round = 0; round < 20; round++) (samples[name] ??= []).push(await timeOnce(() => write(round)))
const median = (name) => percentile(samples[name], 0.5)
for (const name of Object.keys(samples)) report(`One write at 10,000 tasks: ${name}`, median(name), 'ms')
for (const rival of Object.keys(RIVALS))
  for (const name of Object.keys(OURS))
    report(`${name}, against ${rival}`, median(rival) / median(name), '×', { atLeast: 20 })

const commands = await sideBySide(15, {
  node: () => spawnSync(process.execPath, ['-e', '0'], { env: scratch.env }),
  list: () => scratch.bridle(['task', 'list', '--root', queues[100_000].relay.root]),
  push: () => scratch.bridle(['task', 'push', 'Title', '--root', queues[100_000].relay.root]),
})
for (const name of ['list', 'push'])
  report(`bridle task ${name} over bare node, 100,000 tasks`, commands[name].p50 - commands.node.p50, 'ms', {
    atMost: 40,
  })
scratch.remove()
