// Puts what a walk found into the order of a table.
import { isNoiseName } from '../query/fold.ts'
import type { Territory } from './disk.ts'
import { buildFilter } from './filter.ts'
import { SPELLED_OUT, type Names } from './names.ts'
import { pickStrings, splitStrings, stringAt, type Strings } from './strings.ts'
import { CLEAN, NOISE, type Table } from './table.ts'
import { walkRoot, type Walk } from './walk.ts'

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

/** Numbers folders and files as an alphabetical walk on one thread would meet them. */
function numberEntries(walk: Walk, folded: Strings) {
  const [folderCount, { fileCount }] = [walk.owners.length, walk]
  const lengths = new Int32Array(walk.lengths.buffer, 0, walk.entryCount)
  const readAs = new Uint32Array(walk.entryCount)
  walk.owners.forEach((entry, read) => (readAs[entry] = read))
  const perFolder = (): Uint32Array => new Uint32Array(folderCount)
  const perFile = (): Uint32Array => new Uint32Array(fileCount)
  const folders = {
    parent: perFolder(),
    end: perFolder(),
    kind: new Uint8Array(folderCount),
    stamps: new Float64Array(folderCount),
  }
  const numbered = {
    folders,
    folderEntry: perFolder(),
    fileEntry: perFile(),
    folderOf: perFile(),
    pathLength: perFile(),
    longest: 0,
  }
  let [nextFolder, nextFile] = [0, 0]

  function visit(own: number, parent: number, kind: number, pathLength: number): void {
    const [id, read] = [nextFolder++, readAs[own]!]
    numbered.folderEntry[id] = own
    folders.parent[id] = parent
    folders.kind[id] = kind
    folders.stamps[id] = walk.stamps[read]!
    for (let entry = walk.firsts[read]!; entry < walk.firsts[read + 1]!; entry++) {
      const length = lengths[entry]!
      if (length < 0)
        visit(
          entry,
          id,
          kind === NOISE || isNoiseName(stringAt(folded, entry)) ? NOISE : CLEAN,
          pathLength - length + 1,
        )
      else {
        numbered.fileEntry[nextFile] = entry
        numbered.folderOf[nextFile] = id
        numbered.pathLength[nextFile++] = pathLength + length
        numbered.longest = Math.max(numbered.longest, pathLength + length)
      }
    }
    folders.end[id] = nextFolder
  }
  visit(0, 0, CLEAN, 0)
  return numbered
}

function gather(values: Uint32Array, order: Uint32Array): Uint32Array {
  const gathered = new Uint32Array(order.length)
  for (let at = 0; at < order.length; at++) gathered[at] = values[order[at]!]!
  return gathered
}

export async function buildTable(territory: Territory, onProgress: (files: number) => void): Promise<Table> {
  const builtAt = Date.now()
  const walk = await walkRoot(territory, onProgress)
  const [allFolded, allSpelled] = [walk.folded, walk.spelled].map(({ buffer }) =>
    splitStrings(Buffer.from(buffer, 0, buffer.byteLength), walk.entryCount),
  ) as [Strings, Strings]
  const { folders, folderEntry, fileEntry, folderOf, pathLength: keys, longest } = numberEntries(walk, allFolded)

  // Files are in alphabetical order, so a stable sort by noise and length is all that the ranker's order still needs.
  for (let id = 0; id < keys.length; id++) if (folders.kind[folderOf[id]!] === NOISE) keys[id]! += longest + 1
  const ranked = sortByKey(keys, 2 * (longest + 1))
  const folderByRank = gather(folderOf, ranked.order)
  const grouped = sortByKey(folderByRank, folderEntry.length)
  const allCapitals = new Int32Array(walk.capitals.buffer, 0, walk.entryCount)
  function namesOf(entries: Uint32Array): Names {
    const folded = pickStrings(allFolded, entries)
    const capitals = new Int32Array(entries.length)
    const spelledOut: number[] = []
    for (let id = 0; id < entries.length; id++) {
      const bits = allCapitals[entries[id]!]!
      capitals[id] = bits === SPELLED_OUT ? ~(spelledOut.push(entries[id]!) - 1) : bits
    }
    return {
      folded,
      capitals,
      spelled: pickStrings(allSpelled, new Uint32Array(spelledOut)),
      filter: buildFilter(folded),
    }
  }
  return {
    facts: {
      builtAt,
      fileCount: keys.length,
      folderCount: folderEntry.length,
      cleanCount: ranked.firsts[longest + 1]!,
      skipped: walk.skipped.sort(),
    },
    files: namesOf(gather(fileEntry, ranked.order)),
    folderOf: folderByRank,
    folders: namesOf(folderEntry),
    ...folders,
    firstFile: grouped.firsts,
    filesByFolder: grouped.order,
  }
}
