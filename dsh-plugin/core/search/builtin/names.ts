import { BLOCK_BITS, type Blocks } from './filter.ts'
import { stringAt, type Strings } from './strings.ts'

/** A searchable list of names. */
export interface Names {
  folded: Strings
  /** How each is spelled on disk: a bit for each capital or, as `~id`, its place in `spelled`. */
  capitals: Int32Array
  spelled: Strings
  filter: Uint32Array
}

/** What `capitalsOf` gives for a name that bits cannot describe. */
export const SPELLED_OUT = -1
/** From a small letter to its capital, in Latin, Greek and Cyrillic alike. */
const TO_CAPITAL = -32

export function capitalsOf(name: string, folded: string): number {
  if (name === folded) return 0
  if (name.length !== folded.length) return SPELLED_OUT
  let bits = 0
  for (let at = 0; at < name.length; at++) {
    const shift = name.charCodeAt(at) - folded.charCodeAt(at)
    if (shift === TO_CAPITAL && at < 31) bits |= 1 << at
    else if (shift) return SPELLED_OUT
  }
  return bits
}

export function nameAt({ folded, capitals, spelled }: Names, id: number): string {
  let bits = capitals[id]!
  if (bits < 0) return stringAt(spelled, ~bits)
  let name = stringAt(folded, id)
  for (let at = 0; bits; at++, bits >>= 1)
    if (bits & 1) name = name.slice(0, at) + String.fromCharCode(name.charCodeAt(at) + TO_CAPITAL) + name.slice(at + 1)
  return name
}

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
