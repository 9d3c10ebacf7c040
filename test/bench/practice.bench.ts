// What the whole bundle costs DSH, beside the same DSH without it, and how the adapter scales.
import { join } from 'node:path'
import { HOSTS, startDsh } from '../support/dsh.ts'
import { createScratch, writeFiles } from '../support/scratch.ts'
import { percentile, report, timeOnce } from './measure.ts'

const ROUNDS = Number(process.env.ROUNDS ?? 7)

/** Milliseconds from launch until the model is asked. */
async function untilFirstRequest(dsh) {
  dsh.model.play()
  const started = performance.now()
  await dsh.headless('Hello')
  return dsh.model.requests[0].time - started
}

/** Milliseconds from launch until the web UI's address is printed. */
async function untilServing(dsh) {
  const started = performance.now()
  const server = dsh.launch('web', ['--port', '0', '--no-open'])
  await new Promise((resolve) => server.child.stdout.on('data', (text) => text.includes('http://') && resolve(null)))
  const elapsed = performance.now() - started
  await server.stop()
  return elapsed
}

for (const host of HOSTS) {
  const bare = await startDsh(host, { profiles: [] })
  const bridled = await startDsh(host, { profiles: ['headless', 'web'] })
  // The first start of the web profile adds the preset, which later starts then load.
  const first = await bridled.web()
  await first.prompt(await first.create(), 'Hello')
  await first.stop()

  for (const [what, time] of [
    ['headless, to the first request', untilFirstRequest],
    ['web, to serving', untilServing],
  ] as const) {
    const without: number[] = []
    const added: number[] = []
    for (let round = 0; round < ROUNDS; round++) {
      without.push(await time(bare))
      added.push((await time(bridled)) - without[round])
    }
    report(`DSH ${host.name} ${what}: without the bundle`, percentile(without, 0.5), 'ms')
    report(`DSH ${host.name} ${what}: added by the bundle`, percentile(added, 0.5), 'ms', { atMost: 100 })
  }

  const whole = bridled.model.last().bytes
  await bridled.headless('Hello', { patch: [{ id: 'dsh-bridle', config: { features: { practice: false } } }] })
  report(`DSH ${host.name} first request: added by the bundle`, whole - bare.model.last().bytes, 'B', {
    atMost: 12_000,
  })
  report(`DSH ${host.name} first request: of that, kernel and catalog`, whole - bridled.model.last().bytes, 'B', {
    atMost: 7000,
  })
  await Promise.all([bare.stop(), bridled.stop()])
}

for (const count of [100, 1000]) {
  const scratch = createScratch()
  const plugin = join(scratch.root, 'plugin')
  const text = `---\ndescription: A command\n---\n${'## Step\n\nUse `Read`, then `Bash`, and report what you saw.\n\n'.repeat(80)}`
  writeFiles(plugin, Object.fromEntries(Array.from({ length: count }, (_, index) => [`commands/c${index}.md`, text])))
  report(`bridle adapt, ${count} files of 5 KB`, await timeOnce(() => scratch.bridle(['adapt', plugin, '--yes'])), 'ms')
  scratch.remove()
}
