// DSH has no Windows build here, so a stand-in does what 0.1 does: it hands pnpm's arguments to cmd.exe unquoted.
import { linkSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { repoPath } from '../../../scripts/repo.ts'
import { REAL_PNPM, SHIPPED_CLI } from '../../support/bundle.ts'
import { writeFiles } from '../../support/scratch.ts'
import { createWindowsScratch, WINDOWS_NODE, windowsPath } from '../../support/wine.ts'

const STAND_IN = `
const { spawnSync } = require('node:child_process')
const { mkdirSync, readFileSync, writeFileSync } = require('node:fs')
const args = process.argv.slice(2)
const profile = args[args.indexOf('--profile') + 1]
const folder = process.env.DSH_HOME + '/profiles/' + profile
if (args[0] === '--version') console.log('0.1.0-rc.8')
else if (args[0] === '--help') console.log('--profile <name>')
else if (args[0] === 'plugin') process.exit(spawnSync('pnpm', args.slice(3), { cwd: folder, stdio: 'inherit', shell: true }).status)
else if (args.includes('--dump-default-config')) {
  mkdirSync(folder, { recursive: true })
  writeFileSync(folder + '/package.json', '{}')
  writeFileSync(folder + '/pnpm-workspace.yaml', 'packages: [.]\\nnodeLinker: hoisted\\npackageImportMethod: copy\\n')
} else {
  readFileSync(args[args.indexOf('--patch') + 1])
  const host = { baseUrl: require('node:url').pathToFileURL(folder).href, on() {}, effect() {} }
  const features = { guard: false, cards: false, imports: false, relay: false, search: false, practice: false }
  import(host.baseUrl + '/node_modules/dsh-bridle/dist/host.js').then(({ apply }) => apply(host, { features }))
}`

/** The form of npm's shims. */
const shim = (script) =>
  `@ECHO off\r\nSET dp0=%~dp0\r\nIF EXIST "%dp0%\\node.exe" (SET "_prog=%dp0%\\node.exe") ELSE (SET "_prog=node")\r\n"%_prog%"  "%dp0%\\${script}" %*\r\n`

const scratch = createWindowsScratch()
afterAll(scratch.remove)
const inScratch = (path) => windowsPath(join(scratch.root, path))

mkdirSync(join(scratch.root, 'nvm/v22.24.0'), { recursive: true })
linkSync(WINDOWS_NODE, join(scratch.root, 'nvm/v22.24.0/node.exe'))
writeFiles(scratch.root, {
  '.npmrc': `prefix=${inScratch('全局 npm')}\r\n`,
  '全局 npm/dsh': '#!/bin/sh\n',
  '全局 npm/dsh.cmd': shim('node_modules\\dsh\\bin.js'),
  '全局 npm/node_modules/dsh/bin.js': STAND_IN,
  'pnpm home/pnpm.cmd': shim('pnpm.cjs'),
  // Wine has no symbolic links, which pnpm wants only to list the project in its store.
  'pnpm home/pnpm.cjs': `require('fs').promises.symlink = async () => {}; require(${JSON.stringify(windowsPath(REAL_PNPM))})`,
  'other/dsh.cmd': '@echo Distributed Shell %*\r\n',
  // cmd.exe would prefer this one, in the folder that it starts in.
  'pnpm.cmd': '@echo ran > planted.txt\r\n',
})

const env = {
  NVM_HOME: inScratch('nvm'),
  PNPM_HOME: inScratch('pnpm home'),
  WINEPATH: inScratch('other'),
  npm_config_registry: 'http://127.0.0.1:9',
  npm_config_update_notifier: 'false',
  npm_config_store_dir: inScratch('store'),
}
const bridle = (...args) => scratch.node([windowsPath(SHIPPED_CLI), ...args], { env })

test('DSH, Node and pnpm are found behind their shims, and the bundle goes into a home with a space and Chinese', () => {
  const { status, stdout, stderr } = bridle('install')
  expect(stderr).toContain(`0.1.0-rc.8 at ${inScratch('全局 npm/dsh.cmd')}`)
  expect(stderr).toContain(`${inScratch('other/dsh.cmd')}: It is another program named dsh.`)
  expect(stderr).toContain(inScratch('nvm/v22.24.0/node.exe'))
  expect(stdout + stderr).toContain('The bundle is installed in web')
  expect(status).toBe(0)
  const { dependencies } = JSON.parse(readFileSync(join(scratch.root, '.dsh/profiles/web/package.json'), 'utf8'))
  expect(dependencies['dsh-bridle']).toMatch(/bundles.dsh-bridle-\w+\.tgz$/)
  expect(() => readFileSync(join(scratch.root, 'planted.txt'))).toThrow('ENOENT')
})

test('the bundle is uninstalled through the same shims', () => {
  expect(bridle('uninstall')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/\[met\] pnpm store: C:.*store/),
  })
  expect(readFileSync(join(scratch.root, '.dsh/profiles/web/package.json'), 'utf8')).not.toContain('dsh-bridle')
})

test('a shim gets its arguments intact, and can be cancelled', () => {
  const script = `
    import { existsSync, readFileSync } from 'node:fs'
    import { setTimeout as sleep } from 'node:timers/promises'
    import { pathToFileURL } from 'node:url'
    const { run } = await import(pathToFileURL(process.argv[2]))
    const controller = new AbortController()
    const launch = { program: process.argv[3], args: [], env: { ...process.env, PATH: process.argv[4] } }
    const running = run(launch, ['a & b'], { cwd: '.', seconds: 100, signal: controller.signal }).catch((error) => error.name)
    while (!existsSync('started')) await sleep(20)
    controller.abort()
    const [pid, argument] = JSON.parse(readFileSync('started', 'utf8'))
    // Wine's taskkill cannot end a tree, so the program behind the shim may still run.
    try { process.kill(pid) } catch {}
    console.log(argument, await running)`
  writeFiles(scratch.root, {
    'cancel.mjs': script,
    'hang/hang.cmd': shim('hang.cjs'),
    'hang/hang.cjs': `const fs = require('fs')
      fs.writeFileSync('starting', JSON.stringify([process.pid, process.argv[2]]))
      fs.renameSync('starting', 'started')
      setTimeout(() => {}, 30_000)`,
  })
  const engine = windowsPath(repoPath('dsh-plugin/core/bundle/run.ts'))
  const { stdout, stderr } = scratch.node([
    '--no-warnings',
    'cancel.mjs',
    engine,
    inScratch('hang/hang.cmd'),
    inScratch('nvm/v22.24.0'),
  ])
  expect(stdout + stderr).toBe('a & b AbortError\n')
})

test('the doctor notices that the only DSH lives in WSL', () => {
  rmSync(join(scratch.root, '全局 npm'), { recursive: true })
  writeFiles(scratch.root, { 'other/wsl.cmd': '@echo /usr/local/bin/dsh\r\n' })
  const { status, stdout } = bridle('doctor', '--profile', 'web')
  expect(stdout).toMatch(/\[NOT MET\] DSH: dsh was not found.*~\\全局 npm.*\[NOT MET\] WSL: Your DSH lives in WSL/s)
  expect(status).toBe(1)
})
