// The built-in index at a million files, through its worker, beside plocate and fd with the same ranking.
import { buildSync } from 'esbuild'
import { spawnSync } from 'node:child_process'
import { basename, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import which from 'which'
import { SearchClient } from '../../dsh-plugin/core/search/index.ts'
import { literalMatcher, parseQuery } from '../../dsh-plugin/core/search/query/model.ts'
import { Ranking } from '../../dsh-plugin/core/search/query/rank.ts'
import { installDebianPackages } from '../../scripts/install-hosts.ts'
import { repoPath } from '../../scripts/repo.ts'
import { createScratch } from '../support/scratch.ts'
import { percentile, report, timeOnce } from './measure.ts'
import { drawQueries } from './search-queries.ts'
import { ensureTree } from './search-tree.ts'

if (!['plocate', 'fdfind'].every((name) => which.sync(name, { nothrow: true })))
  installDebianPackages('plocate', 'fd-find')
const root = ensureTree()
const scratch = createScratch()
const database = join(scratch.root, 'plocate.db')
const place = { homes: scratch.homes, workspaces: [root] }
const client = new SearchClient()
const DEFAULTS = {
  limit: 50,
  skipNoise: true,
  caseSensitive: false,
  content: false,
  wait: { build: Infinity, refresh: Infinity },
}
const search = (query, more = {}) => client.search(place, { ...DEFAULTS, query, ...more })
const output = (program, ...args) =>
  spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 30, env: { ...process.env, LANG: 'C.UTF-8' } }).stdout
const p95 = (samples) => percentile(samples, 0.95)

function rank(text, lines) {
  const query = parseQuery(text, false, '/')
  const [matcher, ranking] = [literalMatcher(query), new Ranking(50, '/')]
  for (const path of lines.split('\n').filter(Boolean)) {
    const tier = matcher(query.comparable(basename(path)), () => '')
    if (tier !== undefined && ranking.admits(tier, path.length)) ranking.offer(tier, path)
  }
  return ranking.result().hits
}
const locate = (text) => rank(text, output('plocate', '-d', database, '-i', '-b', text))
const walk = (text) => rank(text, output('fdfind', '-uiF', '-tf', text, root))
async function timeEach(queries, work) {
  const samples = []
  for (const query of queries) samples.push(await timeOnce(() => work(query)))
  return samples
}

/** In plain JavaScript, since Node's TypeScript loader would add its own 100 MB. */
function buildInOwnProcess() {
  const outfile = join(scratch.root, 'build.cjs')
  const contents = `
    import { SearchClient } from './dsh-plugin/core/search/index.ts'
    const [before, started, forever] = [process.memoryUsage.rss(), performance.now(), { build: Infinity, refresh: Infinity }]
    new SearchClient().search(${JSON.stringify(place)}, { query: 'first', limit: 50, skipNoise: true, wait: forever }).then(() => {
      const seconds = (performance.now() - started) / 1000
      const memory = () => ({ peak: process.resourceUsage().maxRSS / 1024, kept: (process.memoryUsage.rss() - before) / 2 ** 20 })
      setTimeout(() => console.log(JSON.stringify({ seconds, ...memory() })), 500)
    })`
  const define = { BUILT_BUNDLE_ROOT: JSON.stringify(repoPath('dsh-plugin')) }
  buildSync({
    stdin: { contents, resolveDir: repoPath() },
    outfile,
    define,
    bundle: true,
    platform: 'node',
    logLevel: 'error',
  })
  // The shell in between keeps this process's peak from being inherited.
  return JSON.parse(output('sh', '-c', '"$0" "$1"; true', process.execPath, outfile))
}

// Both builds find the tree in the kernel's cache.
walk('warm-up')
const updatedb = await timeOnce(() =>
  output('updatedb', '-U', root, '-o', database, '-l', '0', '--prunepaths=', '--prunefs=', '--prune-bind-mounts=0'),
)
const built = buildInOwnProcess()
report('`updatedb`', updatedb / 1000, 's')
report('First build, to the first answer', built.seconds, 's', { atMost: Number((updatedb / 1000).toFixed(2)) })
report('Peak memory of the whole process', built.peak, 'MB', { atMost: 300 })
report('Memory kept, with the worker', built.kept, 'MB', { atMost: 100 })

await search('first')
const drawn = drawQueries(root, 100)
for (const [kind, queries] of Object.entries(drawn)) {
  const isTargeted = !/dir|wildcard/.test(kind)
  report(`${kind}: first call, p95`, p95(await timeEach(queries, search)), 'ms', isTargeted ? { atMost: 5 } : {})
  const again = await timeEach([...queries, ...queries], search)
  report(`${kind}: p50`, percentile(again, 0.5), 'ms')
  report(`${kind}: p95`, p95(again), 'ms', isTargeted ? { atMost: 3 } : {})
}
report(
  'common, matching case: p95',
  p95(
    await timeEach(
      drawn.common.map((text) => text[0].toUpperCase() + text.slice(1)),
      (text) => search(text, { caseSensitive: true }),
    ),
  ),
  'ms',
)

// The peers know no noise, so we include it too.
const everything = (text) => search(text, { skipNoise: false })
await everything('first')
for (const kind of ['rare', 'common', 'one-letter']) {
  const queries = drawn[kind].slice(0, kind === 'one-letter' ? 10 : 40)
  // Ten passes, or the p95 of ten queries would be their single worst call.
  const ours = p95(await timeEach(Array(10).fill(queries).flat(), everything))
  const theirs = p95(await timeEach(queries, locate))
  report(`${kind}, with noise: p95`, ours, 'ms', { atMost: 3 })
  report(`${kind}: plocate and ranking, p95`, theirs, 'ms')
  report(`${kind}: times faster than plocate`, theirs / ours, '×', kind === 'rare' ? {} : { atLeast: 100 })
}
const checked = [drawn.rare[0], drawn.common[0], 'q']
const walked = []
report('`fd` walk and ranking, p50', percentile(await timeEach(checked, (text) => walked.push(walk(text))), 0.5), 'ms')
const answers = await Promise.all(checked.map(everything))
report(
  "Answers that differ from the walk's",
  answers.filter(({ hits }, at) => !isDeepStrictEqual(hits, walked[at])).length,
  '',
  { atMost: 0 },
)

const swept = (more) => timeEach([1, 2, 3], () => (client.touch(), search('first', more)))
report('Sweep after a shell command, p50', percentile(await swept({}), 0.5), 'ms')
report('The same with noise, p50', percentile(await swept({ skipNoise: false }), 0.5), 'ms')
async function warmStart(wait) {
  const samples = []
  for (let round = 0; round < 5; round++) {
    await client.close()
    samples.push(await timeOnce(() => search('first', { wait })))
  }
  return percentile(samples, 0.5)
}
report('Warm start, to the first answer', await warmStart({ build: Infinity, refresh: 0 }), 'ms', { atMost: 250 })
report('Warm start, with the sweep', await warmStart(DEFAULTS.wait), 'ms')

await client.close()
scratch.remove()
