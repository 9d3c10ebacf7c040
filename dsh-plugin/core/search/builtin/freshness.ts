// Keeps a tree equal to the disk. Events and doubts only leave marks; the next search pays for those in its scope.
import { sep } from 'node:path'
import { isInNoise } from '../query/fold.ts'
import { BARRED, readFolder, stampOf, type Territory } from './disk.ts'
import { childrenOf, CLEAN, NOISE, type Table } from './table.ts'
import { parentOf, Tree } from './tree.ts'
import { Watches, type WatchBudget } from './watches.ts'

/** Further reports are not kept, since a sweep finds them all. */
const MAX_REPORTS = 500

export class Freshness {
  readonly tree: Tree
  readonly watches: Watches
  /** Entries read and folders dropped: a cheap sign that the changes are worth counting. */
  churn = 0
  readonly #territory: Territory
  readonly #reported = new Set<string>()
  #doubted = false
  /** Folders to check, with their ids: clean ones, then noise, which waits until a search includes it. */
  readonly #queues = [new Map<string, number | undefined>(), new Map<string, number | undefined>()] as const
  /** The kind of each table folder that the sweep has still to check, else 0. */
  readonly #unswept: Uint8Array
  /** Table folders to watch, nearest to the root first. */
  readonly #toWatch = [0]
  #watchedSoFar = 0

  constructor(table: Table, territory: Territory, budget: WatchBudget) {
    this.watches = new Watches(territory.root, budget, this)
    this.tree = new Tree(table, (folder) => {
      this.watches.remove(folder)
      this.churn++
    })
    this.#territory = territory
    this.#unswept = new Uint8Array(table.facts.folderCount)
  }

  changed(folder: string): void {
    if (this.#reported.size < MAX_REPORTS) this.#reported.add(folder)
    else this.doubt()
  }

  /** Anything may have changed. */
  doubt(): void {
    this.#doubted = true
  }

  /** Turns what was reported into work. A search does it once, so that a busy disk cannot keep it waiting. */
  takeReports(): void {
    const { tree } = this
    for (let folder of this.#reported) {
      while (!tree.has(folder, tree.idOf(folder))) folder = parentOf(folder)
      const id = tree.idOf(folder)
      tree.expectChange(folder, id)
      this.#enqueue(folder, id)
    }
    if (this.#doubted) {
      this.#unswept.set(tree.table.kind)
      for (const [folder, { stamp }] of tree.additions) if (stamp !== undefined) this.#enqueue(folder, undefined)
    }
    this.#reported.clear()
    this.#doubted = false
  }

  #enqueue(folder: string, id: number | undefined): void {
    this.#queues[isInNoise(folder, sep) ? 1 : 0].set(folder, id)
  }

  /** Catches up with the disk below a folder until the deadline, and returns whether it is done. */
  work(scope: string, withNoise: boolean, deadline: number): boolean {
    const steps = this.#steps(scope, withNoise)
    while (!steps.next().done) if (performance.now() > deadline) return false
    return true
  }

  /** Each step leaves all marks in order, so the work may stop after any of them. */
  *#steps(scope: string, withNoise: boolean): Generator<void> {
    yield* this.#drainQueues(withNoise)
    while (this.watches.room > 0 && this.#watchedSoFar < this.#toWatch.length) yield this.#watchNext()
    yield* this.#sweep(scope, withNoise)
    yield* this.#drainQueues(withNoise)
  }

  *#drainQueues(withNoise: boolean): Generator<void> {
    for (const queue of this.#queues.slice(0, withNoise ? 2 : 1))
      for (const [folder, id] of queue) {
        queue.delete(folder)
        yield this.#check(folder, id)
      }
  }

  /** Checks the way down to the scope, and all below it. */
  *#sweep(scope: string, withNoise: boolean): Generator<void> {
    const { tree } = this
    for (let folder = scope; folder;) {
      const id = tree.idOf((folder = parentOf(folder)))
      if (id !== undefined && this.#unswept[id]) yield this.#check(folder, id)
    }
    const top = tree.idOf(scope)
    const marks = this.#unswept.subarray(0, top === undefined ? 0 : tree.table.end[top])
    for (const kind of withNoise ? [CLEAN, NOISE] : [CLEAN])
      for (let id = marks.indexOf(kind, top); id >= 0; id = marks.indexOf(kind, id + 1))
        yield this.#check(tree.pathOf(id), id)
  }

  /** The stamp is compared after the watch opens, so that no change falls between the two. */
  #watchNext(): void {
    const { table } = this.tree
    const id = this.#toWatch[this.#watchedSoFar++]!
    const folder = this.tree.pathOf(id)
    if (this.tree.goneFolders[id] || table.stamps[id] === BARRED) return
    this.watches.add(folder)
    this.#check(folder, id)
    for (const child of childrenOf(table, id)) if (table.kind[child] === CLEAN) this.#toWatch.push(child)
  }

  #check(folder: string, id: number | undefined): void {
    const { tree } = this
    if (id !== undefined) this.#unswept[id] = 0
    const known = tree.stampOf(folder, id)
    // Only its parent brings a folder back: the old path may now lead through a link, or differ in case.
    if (known === undefined) return
    const stamp = stampOf(this.#territory, folder)
    if (stamp === known) return
    if (stamp === undefined && folder) return tree.remove(folder, id)
    if (stamp === BARRED) this.watches.remove(folder)
    else if (!isInNoise(folder, sep)) this.watches.add(folder)
    const { stamp: kept, entries } = readFolder(this.#territory, folder, stamp)
    if (entries) tree.skipped.delete(folder)
    else tree.skipped.add(folder)
    const subfolders = tree.update(folder, id, kept, entries ?? [])
    this.churn += 1 + (entries?.length ?? 0)
    // A subfolder may have been swapped for another of the same name.
    for (const [child, childId] of subfolders) this.#enqueue(child, childId)
  }
}
