import { spawnSync } from 'node:child_process'
import { renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openRelay } from '../../dsh-plugin/core/relay/index.ts'
import { asAgent, usedQueue } from '../support/relay.ts'
import { createScratch, writeFiles } from '../support/scratch.ts'
import { report, sideBySide, timeOnce } from './measure.ts'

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

// What dsh-task-relay does for each write. It does not sync, and we do.
const content = usedQueue(10_000)
const file = join(scratch.root, 'rewritten.json')
const queue = queues[10_000]
const writes = await sideBySide(40, {
  rewrite() {
    writeFileSync(`${file}.tmp`, JSON.stringify(content, null, 2))
    renameSync(`${file}.tmp`, file)
  },
  push: () => OPERATIONS.push(queue),
  claim: () => OPERATIONS.claim(queue),
  'push on a closed file': () => (queue.relay.close(), OPERATIONS.push(queue)),
})
const { rewrite, ...ours } = writes
report('Rewriting a JSON file of 10,000 tasks', rewrite.p50, 'ms')
for (const [name, { p50 }] of Object.entries(ours))
  report(`${name} (${p50.toFixed(2)} ms), times faster than that`, rewrite.p50 / p50, '×', { atLeast: 20 })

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
