import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Homes } from '../../paths/index.ts'
import type { IndexStatus } from '../types.ts'
import type { Builder } from './builder.ts'
import { surveyTerritory, type Territory } from './disk.ts'
import { Freshness } from './freshness.ts'
import type { Scope } from './lookup.ts'
import { loadSnapshot, peekSnapshot, snapshotFile, tableOf } from './snapshot.ts'
import type { Tree } from './tree.ts'
import type { WatchBudget } from './watches.ts'

/** Other searches get their turn this often. */
const SLICE_MS = 4
/** Unwatched folders are trusted for fifty times as long as sweeping them takes. */
const TRUST_MS_PER_FOLDER = 0.2
const LEAST_TRUST_MS = 2000
/** A build pays off once this many entries, and this share of all, differ from the table. */
const REBUILD_COUNT = 5000
const REBUILD_SHARE = 0.02

/** The life of one root's index: loaded or built, kept fresh, and built again when it has drifted far. */
export class RootIndex {
  /** Settles with the first table. */
  readonly ready: Promise<void>
  filesSeen = 0
  usedAt = Date.now()
  readonly #territory: Territory
  readonly #file: string
  readonly #build: Builder
  readonly #budget: WatchBudget
  #freshness: Freshness | undefined
  #bytes = 0
  #doubtedAt = 0
  #building = false
  #closed = false

  constructor(homes: Homes, root: string, build: Builder, budget: WatchBudget) {
    this.#territory = surveyTerritory(root, homes.home)
    this.#file = snapshotFile(homes, root)
    this.#build = build
    this.#budget = budget
    this.ready = this.#renew()
  }

  get tree(): Tree | undefined {
    return this.#freshness?.tree
  }

  /** Takes a newer snapshot if another process has saved one, else builds. */
  async #renew(): Promise<void> {
    const startedAt = Date.now()
    const current = this.tree?.table.facts.builtAt
    const saved = peekSnapshot(this.#file)?.builtAt === current ? undefined : loadSnapshot(this.#file)
    this.#building = true
    const sections =
      saved ??
      (await this.#build({ territory: this.#territory, file: this.#file }, (files) => (this.filesSeen = files)))
    this.#building = false
    if (this.#closed) return
    this.#freshness?.watches.close()
    this.#freshness = new Freshness(tableOf(sections), this.#territory, this.#budget)
    this.#bytes = sections.reduce((sum, { length }) => sum + length, 0)
    if (saved || current || this.#doubtedAt >= startedAt) this.doubt()
    else this.#doubtedAt = Date.now()
  }

  doubt(): void {
    this.#doubtedAt = Date.now()
    this.#freshness?.doubt()
  }

  changed(folder: string): void {
    if (this.#freshness) this.#freshness.changed(folder)
    else this.doubt()
  }

  /** Brings a scope up to date, and returns whether that ended before the deadline. */
  async refresh({ folder, withNoise }: Scope, deadline: number, signal?: AbortSignal): Promise<boolean> {
    const { tree } = this.#freshness!
    if (Date.now() - this.#doubtedAt > Math.max(LEAST_TRUST_MS, tree.table.facts.folderCount * TRUST_MS_PER_FOLDER))
      this.doubt()
    if (!tree.has(folder, tree.idOf(folder))) this.changed(folder)
    for (let working: Freshness | undefined; ; await nextTurn(undefined, { signal })) {
      // A build may replace the table between two slices.
      if (working !== this.#freshness) this.#freshness!.takeReports()
      working = this.#freshness!
      const done = working.work(folder, withNoise, performance.now() + SLICE_MS)
      // Trust runs from the end of a sweep, or a slow disk would be swept without pause.
      if (!done) this.#doubtedAt = Date.now()
      this.#rebuildIfDrifted(working)
      if (done || performance.now() > deadline) return done
    }
  }

  #rebuildIfDrifted(freshness: Freshness): void {
    if (this.#building || freshness.churn < REBUILD_COUNT) return
    freshness.churn = 0
    const { files, changed } = freshness.tree.count()
    if (changed < Math.max(REBUILD_COUNT, files * REBUILD_SHARE)) return
    this.#building = true
    // If the build fails, the old table goes on with its changes, and no other is tried.
    nextTurn()
      .then(() => this.#renew())
      .catch(() => {})
  }

  status(): Partial<IndexStatus> {
    if (!this.#freshness) return { state: 'indexing', files: this.filesSeen }
    const { tree, watches } = this.#freshness
    const { files, folders } = tree.count()
    return {
      state: 'ready',
      files,
      folders,
      bytes: this.#bytes,
      ageMs: Date.now() - tree.table.facts.builtAt,
      watchedFolders: watches.coverage(folders),
      skippedFolders: tree.skipped.size,
    }
  }

  close(): void {
    this.#closed = true
    this.#freshness?.watches.close()
  }
}
