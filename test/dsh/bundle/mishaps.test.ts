// What can go wrong around an install. None of it differs between the hosts, and 0.1 is the one that a fault stops.
import { existsSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test as base } from 'vitest'
import which from 'which'
import { profileStates, setFeatures } from '../../../dsh-plugin/core/bundle/index.ts'
import { loadSettings } from '../../../dsh-plugin/core/config/index.ts'
import { FEATURES, readStatuses } from '../../../dsh-plugin/core/status/index.ts'
import { repoPath, run } from '../../../scripts/repo.ts'
import {
  bootFiles,
  editFile,
  linkProgram,
  otherBuild,
  profilePath,
  REAL_PNPM,
  runBridle,
  standInPlugin,
  startBridle,
  startPnpmRegistry,
  writeProgram,
} from '../../support/bundle.ts'
import { DSH_01, startDsh, type Dsh } from '../../support/dsh.ts'
import { call } from '../../support/model.ts'
import { waitFor } from '../../support/processes.ts'
import { writeFiles } from '../../support/scratch.ts'

const test = base.extend<{ dsh: Dsh }>({
  // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern.
  dsh: async ({}, use) => {
    const dsh = await startDsh(DSH_01, { profiles: [] })
    await use(dsh)
    await dsh.stop()
  },
})

const INSTALL = ['install', '--profile', 'headless']
const stateOf = ({ scratch }) => profileStates(scratch.homes).find(({ name }) => name === 'headless')!
const addShipped = (dsh) => dsh.plugin('headless', 'add', repoPath('dist/dsh-bridle.tgz'))

/** Starts an install, and waits until pnpm has changed the real profile and hangs. */
async function installUntilAdded({ scratch }, cli?) {
  const signal = join(scratch.root, 'added')
  const hang = `case "$1 $PWD" in add*/headless) echo $$ > "${signal}.tmp"; mv "${signal}.tmp" "${signal}"; exec sleep 600;; esac`
  const pnpm = writeProgram(join(scratch.root, 'slow/pnpm'), `node "${REAL_PNPM}" "$@" || exit\n${hang}`)
  const install = startBridle(scratch, [...INSTALL, '--pnpm', pnpm], { cli })
  await waitFor('pnpm to add the bundle', () => existsSync(signal))
  return { install, pnpmPid: Number(readFileSync(signal, 'utf8')) }
}

test('a cancelled upgrade is rolled back', async ({ dsh }) => {
  addShipped(dsh)
  const before = bootFiles(dsh.scratch, 'headless')
  const { install } = await installUntilAdded(dsh, otherBuild(dsh.scratch, 'second'))
  expect(stateOf(dsh).kind).toBe('changing')
  install.child.kill('SIGINT')
  expect(await install.finished()).toMatchObject({ code: 130, output: expect.stringContaining('Cancelled') })
  expect(bootFiles(dsh.scratch, 'headless')).toEqual(before)
})

test('a killed install never lets its bundle load, and the next install clears up', async ({ dsh }) => {
  const { scratch } = dsh
  const broken = otherBuild(scratch, 'broken', { 'dist/host.js': () => 'throw new Error("a bad build")' })
  const { install, pnpmPid } = await installUntilAdded(dsh, broken)
  install.child.kill('SIGKILL')
  await install.finished()
  process.kill(pnpmPid, 'SIGKILL')
  // The worst moment: DSH has listed the bundle, and nothing has verified it.
  editFile(profilePath(scratch, 'headless', 'package.json'), (text) =>
    text.replace('dsh-headless"', 'dsh-headless", "dsh-bridle"'),
  )
  expect(await dsh.headless('Hello')).toContain('Done.')

  utimesSync(join(scratch.dshHome, 'bridle/install.lock'), 1, 1)
  expect(stateOf(dsh)).toMatchObject({ kind: 'failed', detail: expect.stringContaining('interrupted') })
  expect(await runBridle(scratch, INSTALL)).toMatchObject({ code: 0 })
  expect(stateOf(dsh)).toMatchObject({ kind: 'not-running', enabled: true, outdated: false })
})

test('two installs at once take turns, one of them on Node 20 if there is one', async ({ dsh }) => {
  const node = existsSync('/usr/bin/node') ? '/usr/bin/node' : process.execPath
  const both = await Promise.all([runBridle(dsh.scratch, INSTALL, { node }), runBridle(dsh.scratch, ['install'])])
  expect(both).toMatchObject([{ code: 0 }, { code: 0 }])
  expect(both.filter(({ output }) => output.includes('Waiting for another install'))).toHaveLength(1)
  expect(profileStates(dsh.scratch.homes).map(({ enabled }) => enabled)).toEqual([true, true])
})

test('a newer bundle is replaced only when that is asked for, and its own command line can do it', async ({ dsh }) => {
  addShipped(dsh)
  const folder = profilePath(dsh.scratch, 'headless', 'node_modules/dsh-bridle')
  const older = otherBuild(dsh.scratch, 'older', {
    'package.json': (text) => JSON.stringify({ ...JSON.parse(text), version: '0.0.1' }),
  })
  const refused = await runBridle(dsh.scratch, [...INSTALL, '--yes'], { cli: older })
  expect(refused).toMatchObject({
    code: 1,
    output: expect.stringMatching(/newer than this one, 0\.0\.1.*--allow-downgrade/s),
  })
  expect(await runBridle(dsh.scratch, [...INSTALL, '--allow-downgrade'], { cli: older })).toMatchObject({ code: 0 })
  expect(await runBridle(dsh.scratch, ['install'], { cli: join(folder, 'dist/cli.js') })).toMatchObject({ code: 0 })
  expect(profileStates(dsh.scratch.homes).map(({ installed }) => installed?.build)).toEqual(['older', 'older'])
})

test('a profile that did not boot before is named as the cause, and left as it was', async ({ dsh }) => {
  dsh.plugin(
    'headless',
    'add',
    standInPlugin(dsh.scratch, 'other', 'other', 'export function apply() { throw new Error("not ours") }'),
  )
  const before = bootFiles(dsh.scratch, 'headless')
  expect(await runBridle(dsh.scratch, INSTALL)).toMatchObject({
    code: 1,
    output: expect.stringMatching(/even with the bundle switched off.*not ours/s),
  })
  expect(bootFiles(dsh.scratch, 'headless')).toEqual(before)
})

test('replaced plugins are disabled with consent, and their settings and queue come along', async ({ dsh }) => {
  const { scratch } = dsh
  const oldRelay = `import { defineTool } from '@deepseek-ai/dsh-tools'
    export const inject = ['tools']
    const output = { schema: { type: 'json' }, render: () => [] }
    export const apply = (ctx) => void ctx.tools.register(defineTool({ name: 'task_list', description: 'Old', parameters: {}, output, execute: () => 0 }))`
  dsh.plugin(
    'headless',
    'add',
    standInPlugin(scratch, 'dsh-task-relay', 'task-relay', oldRelay),
    standInPlugin(scratch, 'dsh-context-imports', 'dsh-context-imports'),
  )
  const patch = profilePath(scratch, 'headless', 'cordis.patch.yml')
  writeFileSync(
    patch,
    '# my rows\n- id: task-relay # apart\n  config: { root: ~/queue }\n- id: dsh-context-imports\n  config: { maxDepth: 2, maxFileBytes: -1 }\n',
  )
  const time = '2026-01-01T00:00:00.000Z'
  const task = {
    id: 'T1-1',
    title: '旧任务',
    description: '',
    priority: 'normal',
    tags: [],
    status: 'open',
    sourceSession: 's',
    createdAt: time,
    updatedAt: time,
  }
  writeFiles(scratch.home, {
    'queue/queue.json': JSON.stringify({
      version: 1,
      tasks: { 'T1-1': task },
      handoffs: {},
      orderedIds: ['T1-1'],
      counter: 1,
    }),
  })

  const before = bootFiles(scratch, 'headless')
  expect(await runBridle(scratch, INSTALL)).toMatchObject({
    code: 1,
    output: expect.stringMatching(/dsh-task-relay does the job.*--yes/s),
  })
  expect(bootFiles(scratch, 'headless')).toEqual(before)

  const { code, output } = await runBridle(scratch, [...INSTALL, '--yes'])
  expect(output).toMatch(/Carried over imports.maxDepth.*Could not carry over imports.maxFileBytes.*tasks: 1/s)
  expect(code).toBe(0)
  expect(readFileSync(patch, 'utf8')).toContain(
    '# my rows\n- id: task-relay # apart\n  config: { root: ~/queue }\n  disabled: true',
  )
  expect(loadSettings(scratch.homes).settings.imports.maxDepth).toBe(2)
  dsh.model.play(call('task_list'))
  await dsh.headless('List')
  expect(dsh.model.last().toolResults[0]).toContain('旧任务')
})

test('a replaced plugin stays when our feature is left out, which then cannot be switched on', async ({ dsh }) => {
  dsh.plugin('headless', 'add', standInPlugin(dsh.scratch, 'dsh-everything-search', 'everything'))
  expect(await runBridle(dsh.scratch, [...INSTALL, '--features', 'guard,imports'])).toMatchObject({ code: 0 })
  expect(readStatuses(dsh.scratch.homes)[0].features).toMatchObject({
    guard: { state: 'active' },
    search: { state: 'off' },
  })
  await expect(setFeatures(dsh.scratch.homes, 'headless', FEATURES)).rejects.toThrow(
    'dsh-everything-search does the job of: Search',
  )
})

test('a profile built from another pnpm store is explained, and installed into from that store', async ({ dsh }) => {
  const { scratch } = dsh
  const args = ['plugin', '--profile', 'headless', 'add', standInPlugin(scratch, 'other', 'other')]
  run(DSH_01.program, args, scratch.root, { ...scratch.env, npm_config_store_dir: join(scratch.root, 'old store') })
  expect(() => addShipped(dsh)).toThrow('ERR_PNPM_UNEXPECTED_STORE')
  expect(await runBridle(scratch, INSTALL)).toMatchObject({
    code: 0,
    output: expect.stringMatching(/built the profile from .*old store/),
  })
})

test('npx supplies a missing pnpm, but only with consent', async ({ dsh, onTestFinished, skip }) => {
  const { scratch } = dsh
  const registry = await startPnpmRegistry()
  onTestFinished(registry.stop)
  // No pnpm on this machine will do for a profile that another major version built.
  dsh.plugin('headless', 'add', standInPlugin(scratch, 'other', 'other'))
  writeProgram(join(scratch.root, 'bin/pnpm'), 'case $1 in store) echo /elsewhere/v99;; *) echo 99.0.0;; esac')
  linkProgram(DSH_01.program, join(scratch.root, 'bin/dsh'))
  linkProgram(process.execPath, join(scratch.root, 'bin/node'))
  linkProgram(which.sync('npx'), join(scratch.root, 'bin/npx'))
  const env = { PATH: join(scratch.root, 'bin'), npm_config_registry: registry.url }

  const asked = await runBridle(scratch, INSTALL, { env })
  skip(asked.code === 0, 'this machine has a pnpm 10 in one of the usual folders')
  expect(asked.output).toMatch(/\[NOT MET\] pnpm store.*npx can download pnpm 10/s)
  expect(registry.requests).toEqual([])
  expect(await runBridle(scratch, [...INSTALL, '--yes'], { env })).toMatchObject({ code: 0 })
  expect(registry.requests).toContain('/pnpm.tgz')
})

test('the desktop profile is changed through the app’s launcher, or else by hand', async ({ dsh }) => {
  const { scratch } = dsh
  dsh.plugin('desktop', 'install')
  const desktop = ['install', '--profile', 'desktop', '--json']
  const byHand = JSON.parse(scratch.bridle(desktop).stdout)
  expect(byHand).toMatchObject([{ outcome: 'by-hand', summary: expect.stringContaining('Plugins page') }])
  expect(readFileSync(byHand[0].tarball)).toEqual(readFileSync(repoPath('dist/dsh-bridle.tgz')))

  writeProgram(
    join(scratch.home, 'Applications/DeepSeek Harness.app/Contents/Resources/runtime/cli/bin/dsh'),
    `exec "${DSH_01.program}" "$@"`,
  )
  expect(await runBridle(scratch, desktop)).toMatchObject({
    code: 1,
    output: expect.stringContaining('Quit DeepSeek Harness Desktop'),
  })
  expect(await runBridle(scratch, [...desktop, '--yes'])).toMatchObject({ code: 0 })
  expect(profileStates(scratch.homes).at(-1)).toMatchObject({ name: 'desktop', kind: 'restart-needed', enabled: true })
})
