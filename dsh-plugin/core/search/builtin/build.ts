import { sep } from 'node:path'
import { MAX_FILES, SearchFailure } from '../failure.ts'
import { fold, isNoiseName } from '../query/fold.ts'
import { compareNames } from '../query/rank.ts'
import { BARRED, listFolder, stampOf, UNSURE, type Territory } from './disk.ts'
import { NamesWriter } from './names.ts'
import { CLEAN, NOISE, type Table } from './table.ts'

/** Above the longest path of any platform. */
const LONGEST_PATH = 1 << 16
const FILES_PER_REPORT = 5000

/** A list of whole numbers that grows outside the JavaScript heap. */
class Numbers {
  #values = new Uint32Array(1024)
  length = 0

  push(value: number): void {
    if (this.length === this.#values.length) {
      const full = this.#values
      this.#values = new Uint32Array(this.length * 2)
      this.#values.set(full)
    }
    this.#values[this.length++] = value
  }

  finish(): Uint32Array {
    return this.#values.subarray(0, this.length)
  }
}

/** A stable counting sort of the ids of `keys`. `firsts[key]` is where that key's ids begin in `order`. */
function sortByKey(keys: Uint32Array, keyCount: number): { order: Uint32Array; firsts: Uint32Array } {
  const firsts = new Uint32Array(keyCount + 1)
  for (let id = 0; id < keys.length; id++) firsts[keys[id]! + 1]!++
  for (let key = 0; key < keyCount; key++) firsts[key + 1]! += firsts[key]!
  const next = firsts.slice()
  const order = new Uint32Array(keys.length)
  for (let id = 0; id < keys.length; id++) order[next[keys[id]!]!++] = id
  return { order, firsts }
}

/** Walks a root. It blocks for as long as that takes. */
export function buildTable(territory: Territory, onProgress: (files: number) => void): Table {
  const builtAt = Date.now()
  const [files, folders] = [new NamesWriter(), new NamesWriter()]
  const [rankKeys, folderOf] = [new Numbers(), new Numbers()]
  const [parents, ends, kinds, stamps]: [number[], number[], number[], number[]] = [[], [], [], []]
  const skipped: string[] = []

  // The walk is alphabetical, so a stable sort by length is all that the ranker's order still needs.
  function walk(folder: string, parent: number, kind: number): void {
    const id = parents.push(parent) - 1
    const stamp = stampOf(territory, folder)
    const entries = stamp === BARRED || stamp === undefined ? undefined : listFolder(territory.root + folder)
    if (!entries) skipped.push(folder)
    stamps.push(entries || stamp === BARRED ? stamp! : UNSURE)
    kinds.push(kind)
    ends.push(id)
    const sorted = (entries ?? [])
      .map(({ name, isFolder }) => ({ name, isFolder, folded: fold(name) }))
      .sort((a, b) => compareNames(a.name, a.folded, b.name, b.folded))
    for (const { name, isFolder, folded } of sorted) {
      if (isFolder) {
        folders.add(name, folded)
        walk(folder + name + sep, id, isNoiseName(name) ? NOISE : kind)
        continue
      }
      files.add(name, folded)
      folderOf.push(id)
      rankKeys.push(folder.length + name.length + (kind === NOISE ? LONGEST_PATH : 0))
      if (folderOf.length % FILES_PER_REPORT === 0) onProgress(folderOf.length)
      if (folderOf.length > MAX_FILES) throw new SearchFailure('too-many-files', territory.root)
    }
    ends[id] = parents.length
  }
  folders.add('', '')
  walk('', 0, CLEAN)

  const ranked = sortByKey(rankKeys.finish(), 2 * LONGEST_PATH)
  const folderByWalk = folderOf.finish()
  const folderByRank = ranked.order.map((id) => folderByWalk[id]!)
  const grouped = sortByKey(folderByRank, parents.length)
  return {
    facts: {
      builtAt,
      fileCount: folderOf.length,
      folderCount: parents.length,
      cleanCount: ranked.firsts[LONGEST_PATH]!,
      skipped,
    },
    files: files.finish(ranked.order),
    folderOf: folderByRank,
    folders: folders.finish(),
    parent: new Uint32Array(parents),
    end: new Uint32Array(ends),
    kind: new Uint8Array(kinds),
    stamps: new Float64Array(stamps),
    firstFile: grouped.firsts,
    filesByFolder: grouped.order,
  }
}
