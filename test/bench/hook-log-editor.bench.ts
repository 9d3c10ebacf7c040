// What a person waits for in the real editor: the first rows, a new decision, the list of sessions.
import { appendFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { startSessions } from '../../dsh-plugin/core/hook-log/index.ts'
import { waitFor } from '../support/processes.ts'
import { createScratch } from '../support/scratch.ts'
import { openWorkbench } from '../support/workbench.ts'
import { createLog } from '../unit/hook-log/logs.ts'
import { agentLog, STEPS_IN_100_MB, writeTenfold } from './hook-log/data.ts'
import { percentile, report } from './measure.ts'

const scratch = createScratch()
const store = join(scratch.dshHome, 'sessions', '--app--')
const big = agentLog(STEPS_IN_100_MB, { id: 'big' })
const files = { '150 KB': agentLog(10, { id: 'small' }).save(scratch.root), '100 MB': big.save(scratch.root) }
files['1 GB'] = writeTenfold(files['100 MB'], join(scratch.root, 'tenfold'))
for (let index = 0; index < 2000; index++)
  createLog({ id: `s${index}`, cwd: scratch.project })
    .turn()
    .title(`Task ${index}`)
    .guarded('ls')
    .end()
    .save(store)

createLog({ id: 'elsewhere' }).save(store)

// The worker alone, with nothing cached.
const listings = []
for (let round = 0; round < 5; round++) {
  const job = { store: dirname(store), scope: [scratch.project], cacheFile: join(scratch.root, `cache-${round}.json`) }
  const started = performance.now()
  const worker = startSessions(job, { onEvent() {}, onError: console.error })
  await worker.ask('list')
  listings.push(performance.now() - started)
  worker.dispose()
}
report('2,000 sessions listed by a new worker', percentile(listings, 0.5), 'ms', { atMost: 300 })

const workbench = await openWorkbench(scratch)
const { page } = workbench

/** Runs in each frame, and prints the time at which each thing is first painted. */
function watchPaints() {
  const last = {}
  const things = {
    page: '#root > *',
    row: '[role=rowgroup] [role=row]',
    session: '[role=treeitem][aria-setsize="2000"]',
    all: '[role=treeitem][aria-setsize="2001"]',
    rule: '[role=treeitem] [role=checkbox]',
    titled: '[role=treeitem][aria-label^="Task "]',
  }
  // A webview replaces its document, which would orphan an observer.
  setInterval(() => {
    for (const [name, selector] of Object.entries(things)) {
      const found = document.querySelector(selector)
      const text = found && (name === 'row' ? found.textContent : '')
      if (text !== null && text !== last[name])
        requestAnimationFrame(() => console.log('painted', name, Date.now(), text))
      last[name] = text
    }
  }, 8)
}
let paints = []
page.on('console', (message) => message.text().startsWith('painted') && paints.push(message.text().split(' ')))
await page.addInitScript(watchPaints)
await page.evaluate(watchPaints)
const painted = async (thing, word = '') =>
  Number(
    (
      await waitFor(thing, () => paints.find((paint) => paint[1] === thing && paint.join(' ').includes(word)), 10_000)
    )[2],
  )

function start(command, path?) {
  paints = []
  return workbench.inHost(
    (vscode, id, file) => (
      void vscode.commands.executeCommand(id, ...(file ? [vscode.Uri.file(file)] : [])),
      Date.now()
    ),
    command,
    path,
  )
}
const median = (samples) => percentile(samples, 0.5)
await sleep(3000)

async function open(file) {
  const started = await start('bridle.hookLog.openFile', file)
  return { started, rows: (await painted('row')) - started }
}

const [inNewTab, emptyPage] = [[], []]
for (let round = 0; round < 5; round++) {
  await workbench.execute('workbench.action.closeAllEditors')
  await sleep(700)
  const { started, rows } = await open(files['100 MB'])
  inNewTab.push(rows)
  emptyPage.push((await painted('page')) - started)
}
report('First rows on screen in a new tab, 100 MB log', median(inNewTab), 'ms', { atMost: 300 })
report('… of which the editor takes to load the empty page', median(emptyPage), 'ms')

const other = createLog({ id: 'other' }).turn().guarded('another log').save(scratch.root)
for (const [size, file] of Object.entries(files)) {
  const samples = []
  for (let round = 0; round < 5; round++) {
    await open(other)
    await sleep(200)
    samples.push((await open(file)).rows)
  }
  report(`First rows on screen in the open tab, ${size} log`, median(samples), 'ms', { atMost: 300 })
}

await open(other)
await open(files['100 MB'])
await workbench.webview().getByText('hook runs').waitFor()
const delays = []
for (let round = 0; round < 9; round++) {
  const bytes = big.guarded(`decision-${round}`).take()
  const written = Date.now()
  appendFileSync(files['100 MB'], bytes)
  delays.push((await painted('row', `decision-${round}`)) - written)
}
report('A new decision on screen, 100 MB log', median(delays), 'ms', { atMost: 500 })

await workbench.execute('workbench.action.closeAllEditors')
await sleep(1000)
const asked = await start('bridle.sessions.focus')
report('2,000 sessions on screen, opening the side bar', (await painted('session')) - asked, 'ms', { atMost: 300 })
report('… where the Rules view beside it takes', (await painted('rule')) - asked, 'ms')
report('… with the titles and counts of the newest', (await painted('titled')) - asked, 'ms')

const switches = []
for (const [command, thing] of Array(3)
  .fill([
    ['showAll', 'all'],
    ['showWorkspace', 'session'],
  ])
  .flat()) {
  await sleep(1200)
  const started = await start(`bridle.hookLog.${command}`)
  switches.push((await painted(thing)) - started)
}
report('2,000 sessions on screen, listed afresh in the open view', median(switches), 'ms', { atMost: 300 })

await workbench.close()
scratch.remove()
