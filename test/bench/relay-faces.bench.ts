// The relay as agents and people meet it, with 10,000 tasks in the queue.
import { setTimeout as sleep } from 'node:timers/promises'
import { openRelay } from '../../dsh-plugin/core/relay/index.ts'
import { showTasks, taskRow } from '../editor/pages/relay.ts'
import { DSH_01, startDsh } from '../support/dsh.ts'
import { call } from '../support/model.ts'
import { asAgent, usedQueue } from '../support/relay.ts'
import { writeFiles } from '../support/scratch.ts'
import { openWorkbench } from '../support/workbench.ts'
import { percentile, report, timeOnce } from './measure.ts'

const dsh = await startDsh(DSH_01)
const relay = openRelay(dsh.scratch.homes)
const agent = relay.as(asAgent('bench', { project: null }))
writeFiles(relay.root, { 'queue.json': JSON.stringify(usedQueue(10_000)) })
await agent.list()

const CALLS = [call('no_such_tool'), call('task_push', { title: 'Next' }), call('task_claim'), call('task_list')]
dsh.model.play(...Array(10).fill(CALLS).flat())
await dsh.headless('Work', { cwd: dsh.scratch.home })
const steps = dsh.model.requests.slice(1).map(({ time }, index) => time - dsh.model.requests[index].time)
for (const [kind, { name }] of CALLS.entries())
  report(
    `A whole DSH step that calls ${name}`,
    percentile(
      steps.filter((_, index) => index % 4 === kind),
      0.5,
    ),
    'ms',
  )

const workbench = await openWorkbench(dsh.scratch)
const { page } = workbench
const ready = taskRow(workbench, /^Ready/)
report('Opening the tree', await timeOnce(() => showTasks(workbench).then(() => ready.waitFor())), 'ms')
await sleep(4000)

await ready.evaluate((row) => {
  const tree = row.closest('[role=tree]')
  const seen = (globalThis.countsSeen = [])
  new MutationObserver(() => {
    const count = Number(/\d+/.exec(tree.querySelector('[aria-label^="Ready,"]')?.ariaLabel)?.[0])
    if (count && count !== seen.at(-1)?.count) seen.push({ count, at: Date.now() })
  }).observe(tree, { subtree: true, attributes: true, childList: true })
})
await workbench.inHost(() => {
  globalThis.loopDelay = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 })
  globalThis.loopDelay.enable()
})

for (const [pace, pause] of [
  ['one at a time', 500],
  ['ten a second', 100],
]) {
  const pushes = []
  for (let round = 0; round < 20; round++, await sleep(pause)) {
    await agent.push({ title: 'Seen soon' })
    pushes.push({ at: Date.now(), count: (await agent.list({ status: 'open', limit: 0 })).total })
  }
  await sleep(600)
  const seen = await page.evaluate(() => globalThis.countsSeen)
  const delays = pushes.map(({ at, count }) => seen.find((shown) => shown.count >= count).at - at)
  report(`An agent's change in the tree, ${pace}: median`, percentile(delays, 0.5), 'ms', { atMost: 250 })
  report(`An agent's change in the tree, ${pace}: worst`, Math.max(...delays), 'ms', { atMost: 250 })
}
report(
  'Longest stall of the extension host meanwhile',
  await workbench.inHost(() => globalThis.loopDelay.max / 1e6),
  'ms',
)

await workbench.close()
await dsh.stop()
