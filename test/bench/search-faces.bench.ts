// A million files through the picker, the tool and the command line.
import { setTimeout as sleep } from 'node:timers/promises'
import { openQuickOpen } from '../editor/pages/search.ts'
import { DSH_01, startDsh } from '../support/dsh.ts'
import { bash, call } from '../support/model.ts'
import { openWorkbench } from '../support/workbench.ts'
import { percentile, report, sideBySide, summarize, timeOnce } from './measure.ts'
import { drawQueries } from './search-queries.ts'
import { ensureTree } from './search-tree.ts'

const root = ensureTree()
const drawn = drawQueries(root, 12)
const queries = [...drawn.rare, ...drawn.common, ...drawn['one-letter'].slice(0, 12)]
const dsh = await startDsh(DSH_01, { files: { 'README.md': '' } })
const { scratch } = dsh
scratch.writeSettings(`search: { roots: [${JSON.stringify(root)}] }`)

const workbench = await openWorkbench(scratch)
const { page, picks, inHost } = workbench
// The other extensions start first, so that their work is not taken for ours.
await sleep(5000)
// On a busy machine the clock also counts other programs' turns, so the thread's own time is taken as well.
await inHost(() => {
  const read = () => [performance.now(), (process.threadCpuUsage().user + process.threadCpuUsage().system) / 1000]
  let last = read()
  globalThis.longest = [0, 0]
  setInterval(() => {
    const now = read()
    globalThis.longest = now.map((time, at) => Math.max(globalThis.longest[at], time - last[at]))
    last = now
  }, 1)
})
async function reportBlocks(when) {
  const [clock, cpu] = await inHost(() => globalThis.longest.splice(0, 2, 0, 0))
  report(`Picker: longest work of the extension host, ${when}`, cpu, 'ms', { atMost: 16 })
  report('Picker: the same by the clock', clock, 'ms')
}
await openQuickOpen(workbench)
await workbench.execute('bridle.search.toggleScope')
const progress = picks.filter({ hasText: `Indexing ${root}` })
const indexing = await timeOnce(async () => {
  await progress.waitFor()
  await progress.waitFor({ state: 'detached' })
})
report('Picker: first build, with its progress shown', indexing / 1000, 's')
await reportBlocks('on first use')

const keystrokes = []
for (const query of queries) {
  await sleep(100)
  keystrokes.push(
    await page.evaluate(async (text) => {
      const input = document.querySelector('.quick-input-widget input[type=text]')
      const list = document.querySelector('.quick-input-list')
      const names = () =>
        [...list.querySelectorAll('.monaco-list-row')]
          .map((row) => row.ariaLabel)
          .sort((a, b) => a.localeCompare(b))
          .join()
      const [before, started] = [names(), performance.now()]
      input.value = text
      input.dispatchEvent(new Event('input', { bubbles: true }))
      while (names() === before && performance.now() - started < 1000)
        await new Promise((resolve) => setTimeout(resolve))
      // Two queries in a row may have the same rows.
      return names() === before ? undefined : performance.now() - started
    }, query),
  )
}
for (const [name, value] of Object.entries(summarize(keystrokes.filter(Boolean))))
  report(`Picker: keystroke to rows, ${name}`, value, 'ms')
await reportBlocks('while typing')
await workbench.close()

const search = (query) => call('everything_search', { query })
const calls = [
  search('first'),
  ...queries.flatMap((query) => [search(query), search(' ')]),
  bash('true'),
  search('first'),
]
dsh.model.play(...calls, call('glob', { pattern: `**/*${drawn.common[0]}*`, path: root }))
await dsh.headless('Find files')
const times = (type) =>
  dsh
    .events(dsh.model.last().sessionId)
    .filter((event) => event.type === type)
    .map(({ time }) => time)
const [called, answered] = [times('tool/call'), times('tool/result')]
const spent = answered.map((time, at) => time - called[at])
const every = (parity) => spent.slice(1, -3).filter((_, at) => at % 2 === parity)
report("Tool: first call, from the editor's snapshot, with the sweep", spent[0], 'ms')
for (const share of [0.5, 0.95]) {
  report(`Tool: call to result in DSH's log, p${share * 100}`, percentile(every(0), share), 'ms')
  report(`Tool: the same for a refused query, p${share * 100}`, percentile(every(1), share), 'ms')
}
report('Tool: after a shell command', spent.at(-2), 'ms')
report("DSH's own `glob`", spent.at(-1), 'ms')

const cli = await sideBySide(5, { search: (round) => scratch.bridle(['search', queries[round], '--root', root]) })
report('`bridle search`, with the sweep, p50', cli.search.p50, 'ms')
await dsh.stop()
