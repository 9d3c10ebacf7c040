import { closeSync, fstatSync, openSync, readSync } from 'node:fs'

/** Random access to a file as long as it was when it was opened. */
export interface Bytes {
  size: number
  /** At least `length` bytes from `at`, unless the file ends first, and often more. The next call may overwrite them. */
  from(at: number, length: number): Buffer
}

export interface OpenBytes extends Bytes {
  modifiedAt: number
  close(): void
}

export function openBytes(file: string, readAhead = 1024 ** 2): OpenBytes {
  const descriptor = openSync(file, 'r')
  const { size, mtimeMs } = fstatSync(descriptor)
  let storage = Buffer.alloc(0)
  let start = 0
  let end = 0
  return {
    size,
    modifiedAt: mtimeMs,
    from(at, length) {
      if (at < start || Math.min(at + length, size) > end || at > end) {
        const wanted = Math.max(0, Math.min(Math.max(length, readAhead), size - at))
        if (storage.length < wanted) storage = Buffer.allocUnsafe(wanted)
        start = at
        end = at + readSync(descriptor, storage, 0, wanted, at)
      }
      return storage.subarray(at - start, end - start)
    },
    close: () => closeSync(descriptor),
  }
}

/** Where `needle` next stands at or after `at`, else the end of the file. */
export function findBytes(bytes: Bytes, needle: Buffer, at: number): number {
  for (;;) {
    const window = bytes.from(at, needle.length)
    if (window.length < needle.length) return bytes.size
    const found = window.indexOf(needle)
    if (found >= 0) return at + found
    at += window.length - needle.length + 1
  }
}
