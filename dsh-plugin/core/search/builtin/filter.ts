// Says which blocks of 64 names may hold a text. Every short byte sequence and every whole name is hashed
// to a row, and a row has one bit for each block, so a query is the AND of a few rows.
import type { Strings } from './strings.ts'

export const BLOCK_BITS = 6
const ROW_BITS = 13
const ROWS = 1 << ROW_BITS
const NAMES_PER_WORD = 32 << BLOCK_BITS

/** One bit for each block. */
export type Blocks = Uint32Array

const wordsFor = (names: number): number => Math.ceil(names / NAMES_PER_WORD)

const rowA = (key: number): number => Math.imul(key, 0x9e3779b1) >>> (32 - ROW_BITS)
const rowB = (key: number): number => Math.imul(key, 0x85ebca6b) >>> (32 - ROW_BITS)

/** Sets `bit` in the row of each sequence in `bytes[from, to)`. Pairs get two rows, as short queries have few. */
function markRows(rows: Uint32Array, bit: number, bytes: Buffer, from: number, to: number, isWhole: boolean): void {
  let recent = 0
  let whole = 0
  for (let at = from; at < to; at++) {
    const byte = bytes[at]!
    recent = ((recent << 8) | byte) & 0xffffff
    whole = Math.imul(whole ^ byte, 0x01000193)
    rows[rowB(byte)]! |= bit
    if (at > from) {
      rows[rowA(recent & 0xffff)]! |= bit
      rows[rowB(recent & 0xffff)]! |= bit
    }
    if (at > from + 1) rows[rowA(recent)]! |= bit
  }
  if (!isWhole) return
  rows[rowA(whole)]! |= bit
  rows[rowB(whole)]! |= bit
}

export function buildFilter({ bytes, starts }: Strings): Uint32Array {
  const count = starts.length - 1
  const words = wordsFor(count)
  const filter = new Uint32Array(ROWS * words)
  // One word of every row at a time, which fits the processor's cache.
  const column = new Uint32Array(ROWS)
  for (let word = 0; word < words; word++) {
    const last = Math.min(count, (word + 1) * NAMES_PER_WORD)
    for (let id = word * NAMES_PER_WORD; id < last; id++)
      markRows(column, 1 << (id >> BLOCK_BITS), bytes, starts[id]!, starts[id + 1]! + 1, true)
    for (let row = 0; row < ROWS; row++) filter[row * words + word] = column[row]!
    column.fill(0)
  }
  return filter
}

export const allBlocks = (filter: Uint32Array): Blocks => new Uint32Array(filter.length / ROWS).fill(0xffffffff)

/** Clears the blocks that cannot hold the needle. */
export function narrowBlocks(filter: Uint32Array, blocks: Blocks, needle: string): Blocks {
  const bytes = Buffer.from(needle)
  const rows = new Uint32Array(ROWS)
  markRows(rows, 1, bytes, 0, bytes.length, /^\/.+\/$/s.test(needle))
  for (let row = rows.indexOf(1); row >= 0; row = rows.indexOf(1, row + 1))
    for (let word = 0; word < blocks.length; word++) blocks[word]! &= filter[row * blocks.length + word]!
  return blocks
}
