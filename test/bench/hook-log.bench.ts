// The log reader through the command line, beside the obvious reader and native zstd.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import which from 'which'
import { installDebianPackages } from '../../scripts/install-hosts.ts'
import { repoPath } from '../../scripts/repo.ts'
import { createScratch } from '../support/scratch.ts'
import { agentLog, STEPS_IN_100_MB, writeTenfold } from './hook-log/data.ts'
import { report, sideBySide } from './measure.ts'

if (!which.sync('zstd', { nothrow: true })) installDebianPackages('zstd')
const scratch = createScratch()
const log = agentLog(STEPS_IN_100_MB, { cwd: scratch.project })
report('The log, unpacked', Buffer.byteLength(log.text()) / 1e6, `MB in ${log.batches.length - 1} frames`)
const plain = log.save(join(scratch.root, 'plain'), { plain: true })
const file = log.save(scratch.root)
const tenfold = writeTenfold(file, join(scratch.root, 'tenfold'))

const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'
function run(program, ...args) {
  const { status, stderr } = spawnSync(program, args, { env: scratch.env, stdio: ['ignore', 'ignore', 'pipe'] })
  if (status !== 0) throw new Error(`${args.join(' ')}: ${stderr.toString()}`)
  return stderr
}
const cli = [repoPath('dsh-plugin/dist/cli.js'), 'log']
const bridle = (...args) => run(process.execPath, ...cli, ...args)
// A child's peak starts from its parent's, so a small shell stands between.
const peakMb = (path) =>
  Number(run('sh', '-c', '"$@"; :', 'sh', process.execPath, '--import', PRINT_PEAK, ...cli, '--json', path)) / 1024

const times = await sideBySide(5, {
  baseline: () => run(process.execPath, join(import.meta.dirname, 'hook-log/baseline.mjs'), file),
  native: () => run('zstd', '-dc', '--no-asyncio', file),
  json: () => bridle('--json', file),
  summary: () => bridle('--summary', file),
  plain: () => bridle('--json', plain),
})
report('Baseline: zlib frame by frame, every line parsed', times.baseline.p50, 'ms')
report('Native `zstd -dc`, no parsing', times.native.p50, 'ms')
report('`bridle log --json`', times.json.p50, 'ms')
report('… speed over the baseline', times.baseline.p50 / times.json.p50, '×', { atLeast: 2 })
report('… share of native speed', times.native.p50 / times.json.p50, '×', { atLeast: 0.5 })
report('… peak memory', peakMb(file), 'MB', { atMost: 200 })
report('`bridle log --summary`', times.summary.p50, 'ms')
report('`bridle log --json`, uncompressed log', times.plain.p50, 'ms')

const once = await sideBySide(1, { tenfold: () => bridle('--json', tenfold) })
report('`bridle log --json` on 1 GB', once.tenfold.p50, 'ms')
report('… over the time for 100 MB', once.tenfold.p50 / times.json.p50, '×', { atMost: 10 })
report('… peak memory', peakMb(tenfold), 'MB')

const unguarded = agentLog(STEPS_IN_100_MB, { id: 'unguarded', cwd: scratch.project }, { guard: false }).save(
  scratch.root,
)
const audit = await sideBySide(1, { all: () => bridle('--audit', unguarded) })
report(`\`bridle log --audit\` of ${STEPS_IN_100_MB} calls`, audit.all.p50, 'ms')
scratch.remove()
