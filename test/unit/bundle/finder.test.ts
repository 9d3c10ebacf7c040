import { existsSync, rmSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { findDshLaunch, Toolchain } from '../../../dsh-plugin/core/bundle/index.ts'
import { knownFolders } from '../../../dsh-plugin/core/bundle/places.ts'
import { linkProgram, writeProgram } from '../../support/bundle.ts'
import { createScratch, writeFiles } from '../../support/scratch.ts'

let scratch
beforeEach(() => void (scratch = createScratch()))
afterEach(() => scratch.remove())

const dshAt = (folder, version = '0.2.1-rc.2', help = '--profile <name>') =>
  writeProgram(join(folder, 'dsh'), `: > "$0.ran"\n[ "$1" = --version ] && echo '${version}' || echo '${help}'`)
const inHome = (...parts) => join(scratch.home, ...parts)
const setup = (PATH = '', more = {}) => ({
  homes: scratch.homes,
  env: { HOME: scratch.home, PATH, SHELL: '/bin/sh' },
  ...more,
})
const search = (PATH?, more?) => new Toolchain(setup(PATH, more)).dsh()

test('DSH is looked for in the stated order', async () => {
  const order = {
    setting: dshAt(inHome('named')),
    path: dshAt(inHome('on path')),
    managers: dshAt(inHome('.volta/bin')),
    npx: dshAt(inHome('.npm/_npx/1a2b/node_modules/.bin')),
    desktop: dshAt(inHome('Applications/DeepSeek Harness.app/Contents/Resources/runtime/cli/bin')),
    shell: dshAt(inHome('only the shell knows')),
  }
  writeFiles(scratch.home, { '.profile': `echo Welcome\nPATH="${dirname(order.shell)}:$PATH"` })
  for (const [source, path] of Object.entries(order)) {
    expect((await search(inHome('on path'), { paths: { dsh: order.setting } })).found).toEqual({
      source,
      path,
      version: '0.2.1-rc.2',
    })
    rmSync(path)
  }
})

test('each candidate is run, and one that will not do is passed over with its reason', async () => {
  const candidates = [
    dshAt(inHome('a'), '0.25.10', 'Distributed Shell'),
    dshAt(inHome('b'), '0.1.0-rc.3'),
    writeProgram(inHome('c/dsh'), 'echo "file:///bin.js:1"; echo "SyntaxError: too new"; exit 1'),
    dshAt(inHome('d'), '0.1.0-rc.8'),
  ]
  const { found, rejected } = await search(candidates.map((path) => dirname(path)).join(delimiter), {
    paths: { dsh: 'dsh' },
  })
  expect(found!.path).toBe(candidates[3])
  expect(rejected.map(({ reason }) => reason).join('\n')).toMatch(
    /full path.*another program.*0\.1\.0-rc\.3.*SyntaxError: too new/s,
  )
})

test.each(['~/tools/dsh', '"~/tools/dsh" ', '~/tools'])('the setting may be written as %s', async (dsh) => {
  const path = dshAt(inHome('tools'))
  expect((await search('', { paths: { dsh } })).found).toMatchObject({ source: 'setting', path })
})

test('the highest nvm version comes first, and npm’s own prefix before it', async () => {
  dshAt(inHome('.nvm/versions/node/v9.0.0/bin'))
  const newest = dshAt(inHome('.nvm/versions/node/v22.19.0/bin'))
  expect((await search()).found!.path).toBe(newest)
  writeFiles(scratch.home, { '.npmrc': '\uFEFFprefix = ${HOME}/全局\r\n' })
  const prefixed = dshAt(inHome('全局/bin'))
  expect((await search()).found!.path).toBe(prefixed)
})

test('nothing in an untrusted workspace is run, or left on the PATH of what is', async () => {
  const planted = dshAt(join(scratch.project, 'node_modules/.bin'))
  linkProgram(planted, inHome('linked/dsh'))
  const good = dshAt(inHome('.local/bin'))
  const PATH = ['', '.', 'node_modules/.bin', dirname(planted), inHome('linked')].join(delimiter)
  const { program, env } = await findDshLaunch(setup(PATH, { untrusted: [scratch.project], paths: { dsh: planted } }))
  expect(program).toBe(good)
  expect(
    env.PATH!.split(delimiter).filter((folder) => !folder.startsWith('/') || folder.startsWith(scratch.project)),
  ).toEqual([])
  expect([planted, inHome('linked/dsh')].filter((path) => existsSync(`${path}.ran`))).toEqual([])
})

test('a DSH from npm gets a Node that it accepts, though an older one comes first', async () => {
  const old = writeProgram(inHome('old/node'), 'echo v20.11.0')
  linkProgram(process.execPath, inHome('.volta/bin/node'))
  writeProgram(inHome('old/dsh'), '')
  writeFiles(scratch.home, {
    'old/dsh': '#!/usr/bin/env node\nconsole.log(process.argv[2] === "--help" ? "--profile" : "0.1.0")',
  })
  const { env } = await findDshLaunch(setup(dirname(old)))
  expect(env.PATH!.split(delimiter).slice(0, 2)).toEqual([inHome('.volta/bin'), dirname(old)])
  expect(env.DSH_HOME).toBe(scratch.dshHome)
})

test('cancelling ends a candidate that hangs', async () => {
  const controller = new AbortController()
  const path = writeProgram(inHome('hangs/dsh'), ': > "$0.ran"; sleep 600')
  const searching = search(dirname(path), { signal: controller.signal })
  await expect.poll(() => existsSync(`${path}.ran`)).toBe(true)
  controller.abort(new Error('stop'))
  await expect(searching).rejects.toThrow('stop')
})

test('Windows folders come from its variables, in any letter case', () => {
  const machine = {
    home: 'C:\\Users\\张 三',
    platform: 'win32' as const,
    env: { AppData: 'C:\\R', LOCALAPPDATA: 'C:\\L' },
  }
  expect(knownFolders(machine, 'managers')).toEqual(
    expect.arrayContaining(['C:\\R\\npm', 'C:\\L\\pnpm', 'C:\\Users\\张 三\\scoop\\shims']),
  )
  expect(knownFolders(machine, 'desktop')).toEqual(['C:\\L\\Programs\\DeepSeek Harness\\resources\\runtime\\cli\\bin'])
})
