const SLASH = 0x2f

/** Many names in one buffer, as `/a/b/c/`. No name holds a slash, so `/a/` finds a whole name and `/a` a prefix. */
export interface Strings {
  bytes: Buffer
  /** Where the slash before each name is, and the last slash. */
  starts: Uint32Array
}

export const stringAt = ({ bytes, starts }: Strings, id: number): string =>
  bytes.toString('utf8', starts[id]! + 1, starts[id + 1])

/** Collects names outside the JavaScript heap, where a million would cost five times as much. */
export class StringsWriter {
  readonly #chunks = [Buffer.from('/')]
  #waiting: string[] = []
  #count = 0

  add(text: string): void {
    this.#count++
    if (this.#waiting.push(text) === 2048) this.#flush()
  }

  #flush(): void {
    if (this.#waiting.length) this.#chunks.push(Buffer.from(`${this.#waiting.join('/')}/`))
    this.#waiting = []
  }

  finish(): Strings {
    this.#flush()
    const bytes = Buffer.concat(this.#chunks.splice(0))
    const starts = new Uint32Array(this.#count + 1)
    for (let at = 0, id = 0; at < bytes.length; at++) if (bytes[at] === SLASH) starts[id++] = at
    return { bytes, starts }
  }
}

/** The same names, with the one at `order[id]` moved to `id`. */
export function reorderStrings(from: Strings, order: Uint32Array): Strings {
  const source = from.bytes
  const bytes = Buffer.alloc(source.length, SLASH)
  const starts = new Uint32Array(from.starts.length)
  let at = 0
  for (let id = 0; id < order.length; id++) {
    const end = from.starts[order[id]! + 1]!
    for (let read = from.starts[order[id]!]!; read < end;) bytes[at++] = source[read++]!
    starts[id + 1] = at
  }
  return { bytes, starts }
}
