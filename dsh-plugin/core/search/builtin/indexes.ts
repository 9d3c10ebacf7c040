import { dirname } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Homes } from '../../paths/index.ts'
import { failureOf, SearchFailure, type Failure } from '../failure.ts'
import { IDLE_MS } from '../protocol.ts'
import type { Coverage, IndexStatus, Job, Progress } from '../types.ts'
import type { Builder } from './builder.ts'
import { isFolder } from './disk.ts'
import { lookUp } from './lookup.ts'
import { divideIntoParts, realFolder, type Part } from './parts.ts'
import { planQuery } from './plan.ts'
import { RootIndex } from './root-index.ts'
import { peekSnapshot, snapshotFile } from './snapshot.ts'

const SKIPPED_SHOWN = 5

async function waitAtMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined
  // The longest delay that a timer takes.
  await Promise.race([
    work,
    new Promise((resolve) => (timer = setTimeout(resolve, Math.min(milliseconds, 2 ** 31 - 1)))),
  ])
  clearTimeout(timer)
}

/** The built-in back end: the loaded indexes of one process. */
export class Indexes {
  readonly #loaded = new Map<string, RootIndex>()
  /** A root whose build failed is not walked again at each search. */
  readonly #failed = new WeakMap<RootIndex, Failure>()
  readonly #budget = { limit: 0, used: 0 }
  readonly #build: Builder

  constructor(build: Builder) {
    this.#build = build
  }

  #open(homes: Homes, root: string): RootIndex {
    const known = this.#loaded.get(root)
    const index = known ?? new RootIndex(homes, root, this.#build, this.#budget)
    if (!known) index.ready.catch((error) => this.#failed.set(index, failureOf(error)))
    this.#loaded.set(root, index)
    if (!this.#failed.has(index)) index.usedAt = Date.now()
    return index
  }

  /** Unloads the indexes that were last used before this time. */
  unload(before = Infinity): void {
    for (const [root, index] of this.#loaded)
      if (index.usedAt < before) {
        index.close()
        this.#loaded.delete(root)
      }
  }

  /** That file was written or, without one, anything may have changed. */
  touch(file?: string): void {
    const folder = file && realFolder(dirname(file))
    for (const [root, index] of this.#loaded)
      if (!folder) index.doubt()
      else if (folder.startsWith(root)) index.changed(folder.slice(root.length))
  }

  async search(wanted: string[], { setup, request, query, ranking, signal }: Job): Promise<Coverage<Failure>> {
    if (request.content) throw new SearchFailure('content-needs-everything')
    const plan = planQuery(query)
    const divided = divideIntoParts(wanted, setup.roots, request.skipNoise)
    const failures = divided.failures.map(failureOf)
    this.#budget.limit = setup.settings.maxWatches
    this.unload(Date.now() - IDLE_MS)
    const parts = divided.parts.map((part) => ({ ...part, index: this.#open(setup.homes, part.root) }))
    if (parts.some(({ index }) => !index.tree))
      await waitAtMost(request.wait.build, Promise.allSettled(parts.map(({ index }) => index.ready)))
    // Events that the kernel queued before this search was asked for arrive in this turn of the loop.
    await nextTurn(undefined, { signal })

    const deadline = performance.now() + request.wait.refresh
    const [roots, skipped, indexing]: [string[], string[], Progress[]] = [[], [], []]
    let fresh = true
    for (const { index, ...part } of parts) {
      if (this.#failed.has(index)) failures.push(this.#failed.get(index)!)
      else if (!index.tree) indexing.push({ root: part.path, files: index.filesSeen })
      else {
        const done = await index.refresh(part.scope, deadline, signal)
        const { folder } = part.scope
        fresh &&= done
        if (done && (index.tree.skipped.has(folder) || !index.tree.has(folder, index.tree.idOf(folder))))
          failures.push({ code: folder ? 'root-not-indexed' : 'root-unreadable', subject: part.path })
        else {
          lookUp(index.tree, part.scope, plan, ranking)
          roots.push(part.path)
          skipped.push(...skippedIn(part, index.tree.skipped))
        }
      }
    }
    return {
      roots,
      ...(indexing.length > 0 && { indexing }),
      ...(!fresh && { refreshing: true }),
      ...(skipped.length > 0 && { skipped: skipped.slice(0, SKIPPED_SHOWN) }),
      ...(failures[0] && { warning: failures[0] }),
    }
  }

  /** It builds and loads nothing. */
  status(homes: Homes, path: string): IndexStatus {
    const root = realFolder(path)
    const empty = { root: path, files: 0, folders: 0, bytes: 0, watchedFolders: 0, skippedFolders: 0 }
    if (!isFolder(root)) return { ...empty, state: 'missing' }
    const index = this.#loaded.get(root)
    if (index && !this.#failed.has(index)) return { ...empty, state: 'ready', ...index.status() }
    const saved = peekSnapshot(snapshotFile(homes, root))
    if (!saved) return { ...empty, state: 'unbuilt' }
    const { fileCount: files, folderCount: folders, bytes, builtAt, skipped } = saved
    return {
      ...empty,
      state: 'saved',
      files,
      folders,
      bytes,
      ageMs: Date.now() - builtAt,
      skippedFolders: skipped.length,
    }
  }
}

const skippedIn = ({ scope: { folder, holes, shownAs } }: Part, skipped: Set<string>): string[] =>
  [...skipped]
    .filter((other) => other.startsWith(folder) && !holes.some((hole) => other.startsWith(hole)))
    .slice(0, SKIPPED_SHOWN)
    .map((other) => shownAs + other.slice(folder.length, -1))
