import { execFileSync } from 'node:child_process'
import { buildStorm, UNHARMED } from '../support/relay-stress/index.ts'
import { createScratch } from '../support/scratch.ts'
import { report } from './measure.ts'

const scratch = createScratch()
const started = performance.now()
const outcome = JSON.parse(execFileSync(process.execPath, [buildStorm(scratch.home), '16', '10000', '40']))
report('Operations by 16 processes', outcome.operations, '', { atLeast: 10_000 })
report('Acknowledged writes among them', outcome.writes, '')
report('Writers killed', outcome.killed, '')
for (const harm of Object.keys(UNHARMED)) report(`Audit: ${harm}`, outcome[harm].length, '', { atMost: 0 })
report('Calls that gave up waiting for the lock', outcome.gaveUp, '', { atMost: 0 })
report('Whole run', (performance.now() - started) / 1000, 's')
scratch.remove()
