// Runs under the Windows Node: takes steps as JSON, does them with one client, and prints what each gave.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { findHomes } from '../../../dsh-plugin/core/paths/index.ts'
import { SearchClient } from '../../../dsh-plugin/core/search/index.ts'

const client = new SearchClient()
const place = { homes: findHomes(), workspaces: [process.cwd()] }
const defaults = {
  limit: 50,
  skipNoise: true,
  caseSensitive: false,
  content: false,
  wait: { build: 60_000, refresh: 60_000 },
}

async function until(check) {
  while (!check()) await sleep(20)
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

const steps = {
  search: (query, more) => client.search(place, { ...defaults, query, ...more }),
  status: () => client.status(place),
  setVariable: (name, value) => void (delete process.env[name], (process.env[name] = value)),
  unload: () => client.close(),
  remove: (file) => rmSync(file),
  rename: (from, to) => (renameSync(from, to), client.touch()),
  write(file, text = '') {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, text, 'utf16le')
    client.touch(resolve(file))
  },
  /** Aborts a search once es.exe is at it, and waits for es.exe to end. */
  async supersede(query, log) {
    const superseded = new AbortController()
    const outcome = client.search(place, { ...defaults, query }, superseded.signal).catch((error) => error.name)
    const call = () =>
      existsSync(log) &&
      readFileSync(log, 'utf16le')
        .split('\n')
        .find((line) => line.includes(query))
    await until(call)
    superseded.abort()
    const abortedAt = Date.now()
    await until(() => !isAlive(parseInt(call())))
    return { outcome: await outcome, beforeKillTimer: Date.now() - abortedAt < 9000 }
  },
}

const results = []
for (const [name, ...args] of JSON.parse(readFileSync(0, 'utf8'))) results.push(await steps[name](...args))
console.log(JSON.stringify(results))
