import { BLOCK_BITS, type Blocks } from './filter.ts'
import { stringAt, type Strings } from './strings.ts'

/** A searchable list of names. */
export interface Names {
  folded: Strings
  /** The name on disk, or nothing where it equals the folded one. */
  spelled: Strings
  filter: Uint32Array
}

export const nameAt = ({ folded, spelled }: Names, id: number): string =>
  stringAt(spelled.starts[id + 1]! - spelled.starts[id]! > 1 ? spelled : folded, id)

/** Visits in order each name from `from` to before `to` that holds the needle, until `visit` returns false. */
export function scanNames(
  { folded: { bytes, starts } }: Names,
  { blocks, needle }: { blocks: Blocks; needle: string },
  [from, to]: [number, number],
  visit: (id: number) => boolean,
): void {
  const sought = Buffer.from(needle)
  for (let block = from >> BLOCK_BITS; block << BLOCK_BITS < to; block++) {
    const ahead = blocks[block >> 5]! >>> block
    if (!ahead) block |= 31
    if (!(ahead & 1)) continue
    const first = Math.max(from, block << BLOCK_BITS)
    const last = Math.min(to, (block + 1) << BLOCK_BITS)
    const offset = starts[first]!
    const text = bytes.subarray(offset, starts[last]! + 1)
    for (let id = first; id < last; id++) {
      if (needle) {
        const found = text.indexOf(sought, starts[id]! - offset)
        if (found < 0) break
        while (starts[id + 1]! <= found + offset) id++
      }
      if (!visit(id)) return
    }
  }
}
