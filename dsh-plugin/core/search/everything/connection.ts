import { spawn } from 'node:child_process'
import { dirname } from 'node:path'
import { failureOf, SearchFailure, type Failure } from '../failure.ts'
import type { Setup } from '../types.ts'
import { isNotRunning, runEs, type Es } from './es.ts'
import type { Machine } from './machine.ts'
import { findApp, findEs } from './programs.ts'
import { scopeTerms } from './terms.ts'

/** How long a failure is believed, so that each keystroke does not try everything again. */
const RETRY_MS = 10_000
const QUICK_PROBE_MS = 100
const STARTUP_PROBE_MS = 2000

export type Reach = { es: Es } | { failure: Failure; esPath?: string }

interface Memory<T> {
  value: Promise<T>
  expiresAt: number
}

/** Keeps a good outcome, and a bad one only briefly. */
function recall<T>(
  memories: Map<string, Memory<T>>,
  key: string,
  find: () => Promise<T>,
  isGood: (value: T) => boolean,
): Promise<T> {
  const known = memories.get(key)
  if (known && Date.now() < known.expiresAt) return known.value
  const memory = { value: find(), expiresAt: Infinity }
  memories.set(key, memory)
  memory.value.then(
    (value) => (memory.expiresAt = isGood(value) ? Infinity : Date.now() + RETRY_MS),
    () => (memory.expiresAt = 0),
  )
  return memory.value
}

/** Finds the instance of Everything that answers, and remembers it. */
export class Connection {
  readonly #machine: Machine
  readonly #started: Uint8Array
  readonly #reached = new Map<string, Memory<Reach>>()
  readonly #covered = new Map<string, Memory<boolean>>()

  /** `started[0]` outlives the worker: someone who quits Everything does not want it started again. */
  constructor(machine: Machine, started: Uint8Array) {
    this.#machine = machine
    this.#started = started
  }

  reach(setup: Setup): Promise<Reach> {
    return recall(
      this.#reached,
      JSON.stringify(setup.settings.everything),
      () => this.#connect(setup),
      (reach) => 'es' in reach,
    )
  }

  forget(): void {
    this.#reached.clear()
    this.#covered.clear()
  }

  /** Everything leaves out network drives, most other file systems and WSL's own, and would just find nothing there. */
  async covers(es: Es, folder: string): Promise<boolean> {
    const root = this.#machine.toWindows(folder)
    const probe = async (): Promise<boolean> =>
      (await runEs(es, { terms: scopeTerms(this.#machine, root, true), cap: 1 })) > 0
    return root !== undefined && recall(this.#covered, root, probe, Boolean)
  }

  async #connect({ homes, settings: { everything } }: Setup): Promise<Reach> {
    let esPath: string | undefined
    try {
      esPath = findEs(this.#machine, homes, everything.path)
      const candidates = [...new Set([everything.instance, '', '1.5a'])].map((instance) => ({
        machine: this.#machine,
        path: esPath!,
        instance,
      }))
      const es =
        (await firstRunning(candidates, QUICK_PROBE_MS)) ??
        (this.#startOnce(findApp(this.#machine, homes, esPath), everything.instance)
          ? await firstRunning(candidates, STARTUP_PROBE_MS)
          : undefined)
      if (!es) throw new SearchFailure('everything-not-running')
      return { es }
    } catch (error) {
      return { failure: failureOf(error), esPath }
    }
  }

  #startOnce(app: string | undefined, instance: string): boolean {
    if (!app || this.#started[0]) return false
    this.#started[0] = 1
    const args = [...(instance ? ['-instance', instance] : []), '-startup']
    // A failure to start shows as "not running". Its own folder keeps it from holding the project's open.
    spawn(app, args, { cwd: dirname(app), detached: true, stdio: 'ignore' })
      .on('error', () => {})
      .unref()
    return true
  }
}

async function firstRunning(candidates: Es[], loadMs: number): Promise<Es | undefined> {
  for (const es of candidates)
    try {
      await runEs(es, { terms: ['file:'], cap: 1, loadMs })
      return es
    } catch (error) {
      if (!isNotRunning(error)) throw error
    }
}
