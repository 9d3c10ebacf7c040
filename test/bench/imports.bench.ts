// Imports through each interface: the engine, the editor, an agent step and the command line.
import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { buildSync } from 'esbuild'
import { Disk, resolveImports } from '../../dsh-plugin/core/imports/index.ts'
import { createFeature } from '../../dsh-plugin/host/feature.ts'
import { start } from '../../dsh-plugin/host/imports.ts'
import { hostPath } from '../../scripts/install-hosts.ts'
import { repoPath } from '../../scripts/repo.ts'
import { createScratch } from '../support/scratch.ts'
import { DEMO_FILES } from '../support/story.ts'
import { openWorkbench } from '../support/workbench.ts'
import { percentile, report, sideBySide } from './measure.ts'

const median = (samples) => percentile(samples, 0.5)

/** A tree of imports in which every file fits the budget, and holds code, a package name and Chinese. */
function graph(count, fanOut = 6) {
  const name = (index) => `docs/area-${index % 10}/topic-${index}.md`
  const importsOf = (parent, prefix) =>
    Array.from({ length: fanOut }, (_, at) => (parent + 1) * fanOut + at)
      .filter((child) => child < count)
      .map((child) => `- See @${prefix}${name(child)}\n`)
      .join('')
  const body = (index) =>
    `# Topic ${index}\n\nRun \`npm test\` before you publish @acme/app. 金额一律以分为单位。\n\n` +
    `${'- Each service owns its **tables**, and talks to others through events.\n'.repeat(6)}\n\`\`\`ts\n@Injectable()\nclass Cart {}\n\`\`\`\n\n`
  const files = Array.from({ length: count }, (_, index) => [name(index), body(index) + importsOf(index, '../../')])
  const root = `# Project\n\n${importsOf(-1, '')}`
  // The peer reads only CLAUDE.md.
  const scratch = createScratch({
    ...Object.fromEntries(files),
    'AGENTS.md': root,
    'CLAUDE.md': root,
  })
  if (count > 200) scratch.writeSettings(`imports: { maxTotalBytes: ${count * 655} }`)
  const given = resolveImports(scratch.homes, scratch.project).nodes.filter(({ status }) => status === 'loaded')
  if (given.length !== count) throw new Error(`Only ${given.length} of ${count} files load`)
  return { ...scratch, count, rootText: root }
}

async function warmLint({ homes, project, rootText }) {
  const disk = new Disk()
  const { lint } = await sideBySide(60, {
    lint(round) {
      disk.setUnsaved(join(project, 'AGENTS.md'), () => `${rootText}\nTyping ${round}`)
      resolveImports(homes, project, { disk })
    },
  })
  return lint.p50
}

/** The first lint of a new process: nothing is read, parsed or compiled yet. */
function coldLint({ root, homes, project }) {
  const outfile = join(root, 'engine.cjs')
  const entryPoints = [repoPath('dsh-plugin/core/imports/index.ts')]
  const options = {
    bundle: true,
    minify: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    define: { 'import.meta.dirname': '__dirname' },
  }
  buildSync({ ...options, entryPoints, outfile })
  const script = `const [file, homes, cwd] = JSON.parse(process.argv[1]), engine = require(file), started = performance.now()
    engine.resolveImports(homes, cwd), console.log(String(performance.now() - started))`
  const run = () =>
    Number(spawnSync(process.execPath, ['-e', script, JSON.stringify([outfile, homes, project])]).stdout)
  return median(Array.from({ length: 7 }, run))
}

/** Our whole listener, on DSH's own session class. */
async function stepCost({ homes, project }, messageCount) {
  const { Session } = await import(
    pathToFileURL(hostPath('dsh-0.1', 'node_modules/@deepseek-ai/dsh-session/lib/index.js')).href
  )
  const id = randomUUID()
  const session = Session.create(id, undefined, { id, version: 0, createdAt: Date.now(), cwd: project })
  const message = (source) => ({ id: randomUUID(), role: 'user', content: [{ type: 'text', text: 'Go on' }], source })
  const append = (each) => session.append('user/message', each, { surfaceOp: 'append' })
  let listener
  const ctx = { on: (_, added) => (listener = added), get: () => undefined }
  start(createFeature('imports', { ctx, homes, row: {}, fail: console.error }))
  const step = (number, messages) =>
    listener({ agent: { session }, turn: 1, step: number }, async () => ({ kind: 'enter', messages }))

  const first = await step(1, [
    message({ kind: 'agent-instructions', changes: [{ action: 'set', path: 'AGENTS.md' }] }),
  ])
  if (first.messages.length !== 2) throw new Error('The imports were not added')
  first.messages.forEach(append)
  for (let index = 0; index < messageCount; index++) append(message({ kind: 'user' }))
  return sideBySide(100, { step: () => step(2, []), userTurn: () => step(1, [message({ kind: 'user' })]) })
}

async function commandLine({ bridle, project, env }, rounds) {
  const peer = hostPath('peers', 'node_modules/.bin/claudelint')
  return sideBySide(rounds, {
    bare: () => spawnSync(process.execPath, ['-e', ''], { env }),
    ours: () => bridle(['imports']),
    peer: () => spawnSync(process.execPath, [peer, 'validate-claude-md'], { cwd: project, env: { ...env, CI: '1' } }),
  })
}

/** The mean time for which our code is on the extension host's stack after a keystroke, from a sampling profile. */
async function keystrokeInEditor(scratch) {
  const workbench = await openWorkbench(scratch)
  await workbench.open('AGENTS.md')
  const { milliseconds, problem } = await workbench.inHost(async (vscode) => {
    const editor = vscode.window.activeTextEditor
    async function type(count) {
      for (let round = 1; round <= count; round++) {
        await editor.edit((edit) => edit.replace(new vscode.Range(1, 0, 1, 99), `@gone-${round}.md`))
        await new Promise((resolve) => setTimeout(resolve, 80))
      }
    }
    await type(10)
    const session = new (require('node:inspector/promises').Session)()
    session.connect()
    await session.post('Profiler.enable')
    await session.post('Profiler.start')
    await type(60)
    const { profile } = await session.post('Profiler.stop')
    const ours = new Set()
    for (const { id, callFrame, children = [] } of profile.nodes)
      if (ours.has(id) || callFrame.url.includes('dsh-bridle')) for (const each of [id, ...children]) ours.add(each)
    const total = profile.samples.reduce((sum, id, index) => sum + (ours.has(id) ? profile.timeDeltas[index] : 0), 0)
    return { milliseconds: total / 60_000, problem: vscode.languages.getDiagnostics(editor.document.uri)[0]?.message }
  })
  await workbench.close()
  if (!problem?.includes('gone-60')) throw new Error('The last edit was not linted')
  return milliseconds
}

const [small, usual, tenfold] = [
  createScratch({ ...DEMO_FILES, 'CLAUDE.md': DEMO_FILES['AGENTS.md'] }),
  graph(200),
  graph(2000),
]

const warm = [await warmLint(usual), await warmLint(tenfold)]
const cold = [coldLint(usual), coldLint(tenfold)]
report('Lint after a keystroke, 200 files, warm', warm[0], 'ms', { atMost: 5 })
report('The same, in a new process', cold[0], 'ms', { atMost: 50 })
report('Warm, 2,000 files against 200', warm[1] / warm[0], '×', { atMost: 12 })
report('Cold, 2,000 files against 200', cold[1] / cold[0], '×', { atMost: 12 })
report('Our work after a keystroke in the real editor, 200 files', await keystrokeInEditor(usual), 'ms', { atMost: 5 })

const steps = [await stepCost(usual, 2000), await stepCost(usual, 20_000), await stepCost(small, 2000)]
report('Added to an agent step at 2,000 messages', steps[0].step.p50, 'ms', { atMost: 0.5 })
report('The same at 20,000 messages', steps[1].step.p50, 'ms', { atMost: 5 })
report("Added to a user turn's first step, which checks 2 files", steps[2].userTurn.p50, 'ms')
report('The same with 200 files', steps[0].userTurn.p50, 'ms')

// The peer checks only the imports that stand in CLAUDE.md itself, so only in the flat project does it see them all.
const projects = {
  '2 files': small,
  'a tree of 200': usual,
  '200 in one file': graph(200, 200),
  'a tree of 2,000': tenfold,
}
for (const [size, scratch] of Object.entries(projects)) {
  const { bare, ours, peer } = await commandLine(scratch, scratch === tenfold ? 3 : 7)
  report(`\`bridle imports\`, ${size} (bare \`node\`: ${bare.p50.toFixed(0)} ms)`, ours.p50, 'ms')
  report(`Faster than \`claudelint validate-claude-md\` (${peer.p50.toFixed(0)} ms)`, peer.p50 / ours.p50, '×', {
    atLeast: 10,
  })
  scratch.remove()
}
