// Other builds of the bundle, and stand-ins for what an install meets.
import { createTar } from 'nanotar'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { dirname, join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { hostPath } from '../../scripts/install-hosts.ts'
import { repoPath } from '../../scripts/repo.ts'
import { startProcess } from './processes.ts'
import { writeFiles, type Scratch } from './scratch.ts'

export const REAL_PNPM = hostPath('dsh-0.1', 'node_modules/pnpm/bin/pnpm.cjs')
export const SHIPPED_CLI = repoPath('dsh-plugin/dist/cli.js')

export const editFile = (file: string, edit: (text: string) => string) => {
  const text = edit(readFileSync(file, 'utf8'))
  // pnpm links files to its store, which must not change with them.
  rmSync(file)
  writeFileSync(file, text)
}

/** An unpacked copy of the bundle with other bytes. Its command line packs and installs that copy. */
export function otherBuild(scratch: Scratch, build: string, edits: Record<string, (text: string) => string> = {}) {
  const folder = join(mkdtempSync(join(scratch.root, 'build-')), 'package')
  const { files } = JSON.parse(readFileSync(repoPath('dsh-plugin/package.json'), 'utf8'))
  for (const name of ['package.json', ...files].filter((name) => existsSync(repoPath('dsh-plugin', name))))
    cpSync(repoPath('dsh-plugin', name), join(folder, name), { recursive: true })
  writeFileSync(join(folder, 'dist/build-id'), build)
  for (const [name, edit] of Object.entries(edits)) editFile(join(folder, name), edit)
  return join(folder, 'dist/cli.js')
}

/** The built file that the entry imports for a feature, relative to the bundle's folder. */
export function featureFile(feature: string) {
  const entry = readFileSync(repoPath('dsh-plugin/dist/host.js'), 'utf8')
  return join('dist', new RegExp(`"${feature}",\\(\\)=>import\\("(.+?)"\\)`).exec(entry)![1])
}

export function startBridle(
  scratch: Scratch,
  args: string[],
  { cli = SHIPPED_CLI, env = {}, node = process.execPath } = {},
) {
  return startProcess(node, [cli, ...args], { cwd: scratch.project, env: { ...scratch.env, ...env } })
}

export const runBridle = (...args: Parameters<typeof startBridle>) => startBridle(...args).finished()

export const profilePath = (scratch: Scratch, profile: string, ...parts: string[]) =>
  join(scratch.dshHome, 'profiles', profile, ...parts)

/** What decides how a profile boots, byte for byte. */
export function bootFiles(scratch: Scratch, profile: string) {
  const bundle = profilePath(scratch, profile, 'node_modules/dsh-bridle')
  const inBundle = existsSync(bundle)
    ? readdirSync(bundle, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
    : []
  const files = [
    ...['package.json', 'cordis.patch.yml', 'pnpm-lock.yaml'].map((name) => profilePath(scratch, profile, name)),
    ...inBundle.map((entry) => join(entry.parentPath, entry.name)),
  ]
  return Object.fromEntries(files.filter(existsSync).map((file) => [file, hash('sha1', readFileSync(file))]))
}

export function writeProgram(path: string, script: string) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, `#!/bin/sh\n${script}\n`)
  chmodSync(path, 0o755)
  return path
}

export function linkProgram(target: string, path: string) {
  mkdirSync(dirname(path), { recursive: true })
  symlinkSync(realpathSync(target), path)
  return path
}

const tarball = (files: Record<string, string>) =>
  gzipSync(
    createTar(
      Object.entries(files).map(([name, data]) => ({ name: `package/${name}`, data })),
      { attrs: { mode: '755' } },
    ),
  )

/** The tarball of a one-row DSH bundle whose plugin is `source`. */
export function standInPlugin(scratch: Scratch, name: string, id: string, source = 'export function apply() {}') {
  const manifest = {
    name,
    version: '0.1.1',
    type: 'module',
    main: 'index.js',
    dsh: { bundle: { patch: './cordis.patch.yml' } },
  }
  const files = {
    'package.json': JSON.stringify(manifest),
    'cordis.patch.yml': JSON.stringify([{ insert: [{ id, name }] }]),
    'index.js': source,
  }
  writeFiles(scratch.root, { [`${name}.tgz`]: tarball(files) })
  return join(scratch.root, `${name}.tgz`)
}

/** A registry on loopback whose only package, "pnpm", runs the test host's pnpm. */
export async function startPnpmRegistry() {
  const { version } = JSON.parse(readFileSync(join(REAL_PNPM, '../../package.json'), 'utf8'))
  const manifest = { name: 'pnpm', version, bin: { pnpm: 'pnpm.cjs' } }
  const bytes = tarball({
    'package.json': JSON.stringify(manifest),
    'pnpm.cjs': `#!/usr/bin/env node\nrequire(${JSON.stringify(REAL_PNPM)})`,
  })
  const requests: string[] = []
  const server = createServer(({ url = '', headers }, response) => {
    requests.push(url)
    const versions = { [version]: { ...manifest, dist: { tarball: `http://${headers.host}/pnpm.tgz` } } }
    if (url === '/pnpm') response.end(JSON.stringify({ name: 'pnpm', 'dist-tags': { latest: version }, versions }))
    else if (url === '/pnpm.tgz') response.end(bytes)
    else response.writeHead(404).end('{}')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    stop: () => void server.close().closeAllConnections(),
  }
}
