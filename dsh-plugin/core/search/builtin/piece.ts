// A few milliseconds of walking, in a form that crosses between threads cheaply.
import { sep } from 'node:path'
import { fold } from '../query/fold.ts'
import { compareNames } from '../query/rank.ts'
import { readFolder, stampOf, type Territory } from './disk.ts'
import { capitalsOf, SPELLED_OUT } from './names.ts'

const FOLDERS_PER_PIECE = 400

/** A folder to read. `entry` is its number within the piece that found it or, as `~number`, within the whole walk. */
export interface Task {
  folder: string
  entry: number
}

export interface Piece {
  /** The entries of each folder that was read, alphabetically: their names, each followed by a slash. */
  folded: Uint8Array
  /** Empty for each name that `capitals` describes. */
  spelled: Uint8Array
  capitals: Int32Array
  /** The length of each entry's name; negative for a folder. */
  lengths: Int32Array
  /** For each folder that was read: its own entry, where its entries end, and its stamp. */
  owners: number[]
  ends: number[]
  stamps: number[]
  skipped: string[]
  left: Task[]
}

const encode = (names: string[]): Uint8Array => new TextEncoder().encode(names.length ? `${names.join('/')}/` : '')

export function walkPiece(territory: Territory, left: Task[]): Piece {
  const [folded, spelled, skipped]: [string[], string[], string[]] = [[], [], []]
  const [lengths, owners, ends, stamps]: [number[], number[], number[], number[]] = [[], [], [], []]
  const capitals: number[] = []
  while (left.length && owners.length < FOLDERS_PER_PIECE) {
    const { folder, entry } = left.pop()!
    const { stamp, entries } = readFolder(territory, folder, stampOf(territory, folder))
    if (!entries) skipped.push(folder)
    const sorted = (entries ?? [])
      .map(({ name, isFolder }) => ({ name, isFolder, key: fold(name) }))
      .sort((a, b) => compareNames(a.name, a.key, b.name, b.key))
    for (const { name, isFolder, key } of sorted) {
      if (isFolder) left.push({ folder: folder + name + sep, entry: lengths.length })
      folded.push(key)
      capitals.push(capitalsOf(name, key))
      spelled.push(capitals.at(-1) === SPELLED_OUT ? name : '')
      lengths.push(isFolder ? -name.length : name.length)
    }
    owners.push(entry)
    ends.push(lengths.length)
    stamps.push(stamp)
  }
  return {
    folded: encode(folded),
    spelled: encode(spelled),
    capitals: new Int32Array(capitals),
    lengths: new Int32Array(lengths),
    owners,
    ends,
    stamps,
    skipped,
    left,
  }
}
