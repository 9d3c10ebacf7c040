// The peer is the bare `dsh plugin add`, which checks and verifies nothing; the limit is that plus one boot.
import { profileStates } from '../../dsh-plugin/core/bundle/index.ts'
import { repoPath } from '../../scripts/repo.ts'
import { runBridle } from '../support/bundle.ts'
import { HOSTS, startDsh } from '../support/dsh.ts'
import { report, sideBySide, summarize, timeOnce } from './measure.ts'

const ROUNDS = 3

for (const host of HOSTS) {
  const samples = {
    'dsh plugin add': [],
    'add, then one turn': [],
    'first install': [],
    upgrade: [],
    doctor: [],
  } as Record<string, number[]>
  for (let round = 0; round < ROUNDS; round++) {
    const [bare, dsh] = [await startDsh(host, { profiles: [] }), await startDsh(host, { profiles: [] })]
    async function bridle(verb: string) {
      const { code, output } = await runBridle(dsh.scratch, [verb, '--profile', 'headless'])
      if (code !== 0) throw new Error(output)
    }
    const add = await timeOnce(() => bare.plugin('headless', 'add', repoPath('dist/dsh-bridle.tgz')))
    samples['dsh plugin add'].push(add)
    samples['add, then one turn'].push(add + (await timeOnce(() => bare.headless('Hello'))))
    samples['first install'].push(await timeOnce(() => bridle('install')))
    samples.upgrade.push(await timeOnce(() => bridle('install')))
    samples.doctor.push(await timeOnce(() => bridle('doctor')))
    if (round === 0) {
      const { read } = await sideBySide(200, { read: () => profileStates(dsh.scratch.homes) })
      report(`DSH ${host.name}: reading every profile's state`, read.p50, 'ms')
    }
    await Promise.all([bare.stop(), dsh.stop()])
  }
  for (const [name, times] of Object.entries(samples)) report(`DSH ${host.name}: ${name}`, summarize(times).p50, 'ms')
}
