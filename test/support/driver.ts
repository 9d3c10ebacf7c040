// A second, tiny extension that runs test code inside the extension host. It talks through files.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { waitFor } from './processes.ts'
import { writeFiles, type Scratch } from './scratch.ts'

const MANIFEST = {
  name: 'driver',
  publisher: 'test',
  version: '1.0.0',
  engines: { vscode: '^1.105.0' },
  main: 'main.cjs',
  activationEvents: ['onStartupFinished'],
  capabilities: { untrustedWorkspaces: { supported: true } },
}

export function installDriver(scratch: Scratch) {
  const folder = join(scratch.root, 'extensions', 'test.driver-1.0.0')
  writeFiles(folder, {
    'package.json': JSON.stringify(MANIFEST),
    'main.cjs': readFileSync(join(import.meta.dirname, 'driver-extension.cjs')),
  })

  /** Runs `work(vscode, ...args)` in the extension host. It is sent as source, so it may use only its arguments and `require`. */
  return async function inHost(work, ...args) {
    const job = join(folder, `${Date.now()}-${Math.random().toString(36).slice(2)}`)
    writeFileSync(job, `module.exports = (vscode) => (${work})(vscode, ...${JSON.stringify(args)})`)
    renameSync(job, `${job}.job`)
    await waitFor('the extension host', () => existsSync(`${job}.result`), 180_000)
    const { value, error } = JSON.parse(readFileSync(`${job}.result`, 'utf8'))
    if (error) throw new Error(error)
    return value
  }
}
