const SLASH = 0x2f

/** Many names in one buffer, as `/a/b/c/`. No name holds a slash, so `/a/` finds a whole name and `/a` a prefix. */
export interface Strings {
  bytes: Buffer
  /** Where the slash before each name is, and the last slash. */
  starts: Uint32Array
}

export const stringAt = ({ bytes, starts }: Strings, id: number): string =>
  bytes.toString('utf8', starts[id]! + 1, starts[id + 1])

export function splitStrings(bytes: Buffer, count: number): Strings {
  const starts = new Uint32Array(count + 1)
  for (let at = 0, id = 0; id <= count; at++) if (bytes[at] === SLASH) starts[id++] = at
  return { bytes, starts }
}

/** The names with these ids, in this order. */
export function pickStrings({ bytes: source, starts: sourceStarts }: Strings, ids: Uint32Array): Strings {
  const starts = new Uint32Array(ids.length + 1)
  for (let at = 0; at < ids.length; at++)
    starts[at + 1] = starts[at]! + sourceStarts[ids[at]! + 1]! - sourceStarts[ids[at]!]!
  const bytes = Buffer.alloc(starts[ids.length]! + 1, SLASH)
  for (let at = 0; at < ids.length; at++) {
    const end = starts[at + 1]!
    for (let write = starts[at]! + 1, read = sourceStarts[ids[at]!]! + 1; write < end;) bytes[write++] = source[read++]!
  }
  return { bytes, starts }
}
