import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { judgeCall } from '../../dsh-plugin/core/guard/index.ts'
import { hostPath } from '../../scripts/install-hosts.ts'
import { repoPath } from '../../scripts/repo.ts'
import { HOSTS, startDsh } from '../support/dsh.ts'
import { bash } from '../support/model.ts'
import { createScratch } from '../support/scratch.ts'
import { percentile, report, sideBySide, timeOnce } from './measure.ts'
import { ordinaryCommands } from './ordinary-commands.ts'

const scratch = createScratch({ 'src/app.ts': '', 'package.json': '{"scripts":{"build":"tsc","test":"vitest run"}}' })
Object.assign(process.env, { HOME: scratch.home, CC_SAFETY_NET_NO_UPDATE_CHECK: '1' })
const { checkCommand } = await import(pathToFileURL(hostPath('peers', 'node_modules/cc-safety-net/dist/api.js')).href)
const context = { homes: scratch.homes, workspace: scratch.project }
const judge = (command: string, tool = 'bash') => judgeCall({ tool, arguments: { command } }, context)

const ordinary = ordinaryCommands()
const verdicts = []
for (const { command, tool } of ordinary) verdicts.push(await judge(command, tool))
report('ordinary commands judged', ordinary.length, '', { atLeast: 1000 })
report('of them denied or asked about, rightly or not', verdicts.filter(({ rule }) => rule).length, '')

const sample = ordinary.filter(({ tool }, index) => tool === 'bash' && index % 4 === 0).map(({ command }) => command)
const { bridle, peer } = await sideBySide(sample.length, {
  bridle: (round) => judge(sample[round]),
  peer: (round) => checkCommand({ command: sample[round], cwd: scratch.project }),
})
// Taking turns call by call, each finds the processor's caches filled by the other. This is each on its own.
async function medianAlone(check: (command: string) => unknown): Promise<number> {
  const times = []
  for (const command of sample) times.push(await timeOnce(() => check(command)))
  return percentile(times, 0.5)
}
const alone = await medianAlone(judge)
const peerAlone = await medianAlone((command) => checkCommand({ command, cwd: scratch.project }))
report('one command, median of an unbroken run', alone * 1000, 'µs')
report('faster than cc-safety-net, run after run', peerAlone / alone, '×', { atLeast: 30 })
report('one command, median', bridle.p50 * 1000, 'µs')
report('one command, p95', bridle.p95 * 1000, 'µs')
report('cc-safety-net, median', peer.p50 * 1000, 'µs')
report('faster than cc-safety-net, call by call', peer.p50 / bridle.p50, '×', { atLeast: 30 })

const filled = (file: string, megabytes: number) => ''.padEnd(megabytes * 2 ** 20, readFileSync(repoPath(file), 'utf8'))
const write = (content: string) => () =>
  judgeCall({ tool: 'write', arguments: { file_path: 'src/big.ts', content } }, context)
const source = filled('node_modules/unbash/dist/lexer.js', 1)
const heredoc = `cat > src/big.ts <<'END'\n${source}\nEND`
const hereString = `@'\n${source}\n'@ | Set-Content src/big.ts`
const large = await sideBySide(15, {
  'a 1 MB write of source code': write(source),
  'a 1 MB write of a lock file': write(filled('package-lock.json', 1)),
  'a 1 MB write through a heredoc': () => judge(heredoc),
  'a 1 MB write through a here-string': () => judge(hereString, 'pwsh'),
})
for (const [name, { p50 }] of Object.entries(large)) report(name, p50, 'ms', { atMost: 10 })
report('a 10 MB write', await timeOnce(write(source.repeat(10))), 'ms')

const input = `${JSON.stringify({ tool: 'bash', arguments: { command: 'npm test' } })}\n`
const others = await sideBySide(9, {
  'a command that needs git': () => judge('git checkout .'),
  'bridle check, the whole process': () => scratch.bridle(['check'], input),
  'bridle --version, the whole process': () => scratch.bridle(['--version']),
})
for (const [name, { p50 }] of Object.entries(others)) report(name, p50, 'ms')
scratch.remove()

// A plugin outside all others times the gate's two stages; the tool's own run lies between them.
const STOPWATCH = `export const inject = ['tools']
export function apply(ctx) {
  const times = []
  const timed = (slot) => async (...args) => {
    const started = performance.now()
    const result = await args.at(-1)()
    times[slot ? times.length - 1 : times.length] = (slot ? times.at(-1) : 0) + performance.now() - started
    return result
  }
  const stop = ctx.on('agent/pre-step', (_, next) => {
    stop()
    ctx.on('tools/pre-execute', timed(0), { prepend: true })
    ctx.on('tools/post-execute', timed(1), { prepend: true })
    return next()
  })
  process.on('exit', () => console.log('TIMES', JSON.stringify(times)))
}`

for (const host of HOSTS) {
  const dsh = await startDsh(host, { files: { 'stopwatch.mjs': STOPWATCH } })
  async function gateTime(features: object): Promise<number> {
    dsh.model.play(...Array.from({ length: 60 }, (_, index) => bash(`cd . && echo "step ${index}" | grep -c step`)))
    const stopwatch = { insert: [{ id: 'stopwatch', name: `${dsh.scratch.project}/stopwatch.mjs` }] }
    const output = await dsh.headless('Go', { patch: [stopwatch, { id: 'dsh-bridle', config: { features } }] })
    return percentile(JSON.parse(/TIMES (.*)/.exec(output)![1]), 0.5)
  }
  const added = (await gateTime({})) - (await gateTime({ guard: false, cards: false }))
  report(`added to a tool call in DSH ${host.name}`, added, 'ms', { atMost: 1 })
  await dsh.stop()
}
