// What the whole product costs: size, start-up and idle time.
import { spawnSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { repoPath } from '../../scripts/repo.ts'
import { DSH_01, startDsh } from '../support/dsh.ts'
import { createScratch } from '../support/scratch.ts'
import { DEMO_FILES, playDemo } from '../support/story.ts'
import { openWorkbench } from '../support/workbench.ts'
import { percentile, report, sideBySide } from './measure.ts'

const IDLE_SECONDS = 10
const dsh = await startDsh(DSH_01, { files: DEMO_FILES })
await playDemo(dsh)
const { scratch } = dsh

report('Size of the .vsix', statSync(repoPath('dist/dsh-bridle.vsix')).size / 1e6, 'MB', { atMost: 2 })

const commands = {
  'bridle --version': () => scratch.bridle(['--version']),
  'bridle imports': () => scratch.bridle(['imports']),
  'bridle check': () => scratch.bridle(['check'], '{"tool":"bash","arguments":{"command":"npm test"}}\n'),
  'bridle log': () => scratch.bridle(['log', dsh.logFiles()[0]]),
  'bridle search': () => scratch.bridle(['search', 'payment']),
  'bridle task list': () => scratch.bridle(['task', 'list']),
}
const times = await sideBySide(21, {
  bare: () => spawnSync(process.execPath, ['-e', ''], { env: scratch.env }),
  ...commands,
})
report('Bare `node`', times.bare.p50, 'ms')
for (const name of Object.keys(commands))
  report(`\`${name}\` on the demo project, over bare \`node\``, times[name].p50 - times.bare.p50, 'ms', { atMost: 40 })

const ours = []
const empty = []
for (let round = 0; round < 5; round++) {
  const fresh = createScratch(DEMO_FILES)
  const workbench = await openWorkbench(fresh)
  await sleep(1000)
  await workbench.execute('workbench.action.showRuntimeExtensions')
  for (const [name, samples] of [
    ['DSH Bridle', ours],
    ['driver', empty],
  ] as const) {
    const row = workbench.page.locator('.runtime-extensions-editor .extension').filter({ hasText: name })
    samples.push(Number(/(\d+)ms/.exec(await row.locator('.activation-time').innerText())[1]))
  }
  await workbench.close()
  fresh.remove()
}
// The editor's figure includes waiting for other extensions, which load at the same moment.
report('Activation as the editor reports it, at start-up (median of 5)', percentile(ours, 0.5), 'ms', { atMost: 50 })
report('The same for a 20-line extension beside it', percentile(empty, 0.5), 'ms')

const workbench = await openWorkbench(scratch)
await workbench.open('AGENTS.md')
await workbench.execute('workbench.view.extension.bridle')
await sleep(8000)
// A sampling profile of the extension host shows whether any of our code runs.
const busy = await workbench.inHost(async (_vscode, seconds) => {
  const session = new (require('node:inspector/promises').Session)()
  session.connect()
  await session.post('Profiler.enable')
  await session.post('Profiler.start')
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000))
  const { profile } = await session.post('Profiler.stop')
  session.disconnect()
  return profile.nodes.filter(({ callFrame }) => callFrame.url.includes('dsh-bridle')).length
}, IDLE_SECONDS)
report(`Our stack frames in a ${IDLE_SECONDS} s CPU profile of the idle editor, all views open`, busy, '', {
  atMost: 0,
})

await workbench.close()
await dsh.stop()
