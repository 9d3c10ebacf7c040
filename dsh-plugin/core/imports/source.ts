import { closeSync, constants, openSync, readSync } from 'node:fs'
import { decodeText, errorCode, errorMessage } from '../text/index.ts'
import type { Excerpt } from './excerpt.ts'
import { findHeadings, type Heading } from './markdown.ts'
import type { Mention } from './scan.ts'
import type { Span } from './types.ts'

const MAX_CACHED_BYTES = 16 * 1024 * 1024

/** A file's text with `\n` line ends, and what has been worked out from it so far. */
export interface Source {
  text: string
  /** The bytes of the whole file, without a UTF-8 byte order mark. */
  size: number
  /** Whether the text is only the file's head. */
  partial: boolean
  utf16: boolean
  mentions?: Mention[]
  nonProse?: Span[]
  headings?: Heading[]
  excerpts: Map<string, Excerpt>
}

export interface Version {
  stamp: string | symbol
  size: number
}

export interface NotText {
  cause: 'binary' | 'encoding' | 'unmarked-utf16' | 'special' | 'unreadable'
  detail?: string
}

export const headingsOf = (source: Source): Heading[] => (source.headings ??= findHeadings(source.text))

export function sourceFromText(text: string, size = Buffer.byteLength(text)): Source | NotText {
  if (text.includes('\0')) return { cause: 'binary' }
  return { text: text.replace(/\r\n?/g, '\n'), size, partial: false, utf16: false, excerpts: new Map() }
}

/** Names the cause only: nothing is decoded on a guess. */
function whyNotText(bytes: Buffer): NotText {
  if (!bytes.includes(0)) return { cause: 'encoding' }
  // In UTF-16 each ASCII character stands beside a zero byte, and there are no runs of them.
  const head = bytes.toString('latin1', 0, 4096)
  // oxlint-disable-next-line no-control-regex
  const alternates = /(\0[\t-~]){2}|([\t-~]\0){2}/.test(head) && !head.includes('\0\0\0')
  return { cause: alternates ? 'unmarked-utf16' : 'binary' }
}

function decode(bytes: Buffer, size: number): Source | NotText {
  const partial = bytes.length < size
  try {
    const marked = bytes.toString('hex', 0, 3)
    const source = sourceFromText(decodeText(bytes, partial), marked === 'efbbbf' ? size - 3 : size)
    return 'cause' in source ? whyNotText(bytes) : Object.assign(source, { partial, utf16: /^f[ef]/.test(marked) })
  } catch {
    return whyNotText(bytes)
  }
}

function readHead(path: string, length: number): Buffer {
  // Should the file have become a FIFO since it was looked at, opening it must not wait.
  const descriptor = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0))
  try {
    const buffer = Buffer.allocUnsafe(length)
    return buffer.subarray(0, readSync(descriptor, buffer, 0, length, 0))
  } finally {
    closeSync(descriptor)
  }
}

const cache = new Map<string, { stamp: Version['stamp']; length: number; source: Source | NotText }>()
let cachedBytes = 0

/** The first `limit` bytes of a regular file, read again only when its stamp changes. */
export function readSource(path: string, { stamp, size }: Version, limit: number): Source | NotText {
  const length = Math.min(size, limit)
  const key = length < size ? `${path}\0${length}` : path
  const known = cache.get(key)
  if (known?.stamp === stamp) return known.source
  try {
    const source = decode(readHead(path, length), size)
    cachedBytes += length - (known?.length ?? 0)
    if (cachedBytes > MAX_CACHED_BYTES) {
      cache.clear()
      cachedBytes = length
    }
    cache.set(key, { stamp, length, source })
    return source
  } catch (error) {
    return { cause: 'unreadable', detail: errorCode(error) ?? errorMessage(error) }
  }
}
