import { basename } from 'node:path'
import { BridleError, t } from '../text/index.ts'
import { findBytes, openBytes, type OpenBytes } from './bytes.ts'
import { frameChunks, plainChunks, type Chunk } from './chunks.ts'
import { FRAME_MAGIC } from './frames.ts'
import { isLogName } from './locate.ts'
import { asNumber, asText, kindOf, parseLine, type Json } from './records.ts'
import type { Header, Place } from './rows.ts'

const NEWEST_FORMAT = 4
const HEADER_OPENING = '{"type":"session"'
const PLAIN_HEAD_BYTES = 4096
const BATCH_BYTES = 64 * 1024

const headerFrom = (record: Json): Header => ({
  id: asText(record.id) ?? '',
  version: asNumber(record.version) ?? 0,
  createdAt: asNumber(record.createdAt) ?? 0,
  cwd: asText(record.cwd),
  parentSession: asText(record.parentSession),
  isSubagent: record.origin === 'subagent',
  seedLength: asNumber(record.seedLength) ?? 0,
  isSeeded: record.isSeeded === true,
})

/** A log opened for reading only. The decoder must have been loaded. */
export class LogFile {
  readonly path: string
  readonly bytes: OpenBytes
  private readonly compressed: boolean
  private lastRead?: Chunk

  constructor(path: string, readAhead?: number) {
    this.path = path
    this.bytes = openBytes(path, readAhead)
    this.compressed = /\.zstd?$/i.test(path) || this.bytes.from(0, 4).subarray(0, 4).equals(FRAME_MAGIC)
  }

  /** `from` is 0, or the end of an earlier chunk. */
  chunks(from: number, batchBytes = BATCH_BYTES): Generator<Chunk> {
    return (this.compressed ? frameChunks : plainChunks)(this.bytes, from, batchBytes)
  }

  /** The first place at or after `at` where a chunk can start. */
  boundary(at: number): number {
    return this.compressed ? findBytes(this.bytes, FRAME_MAGIC, at) : findBytes(this.bytes, Buffer.from('\n'), at) + 1
  }

  /** Undefined when it is damaged or not yet written. Throws when the file is no log. */
  header(): Header | undefined {
    const [first] = this.chunks(0, this.compressed ? 1 : PLAIN_HEAD_BYTES)
    if (!first || first.damage) return undefined
    const { text } = first
    if (text.subarray(0, 4).includes(0))
      throw new BridleError('not-a-log', t('{0} is UTF-16 or binary. A session log is UTF-8.', this.path))
    const start = Math.max(0, text.indexOf('{'))
    const record = parseLine(text, start)
    if (record) return kindOf(record) === 'header' ? headerFrom(record) : undefined
    const opening = text.toString('latin1', start, start + HEADER_OPENING.length)
    if (isLogName(basename(this.path)) || HEADER_OPENING.startsWith(opening)) return undefined
    throw new BridleError('not-a-log', t('{0} is not a DSH session log.', this.path))
  }

  /** As `header`, but it also refuses a format whose records we might misread. */
  supportedHeader(): Header | undefined {
    const header = this.header()
    if (!header || header.version <= NEWEST_FORMAT) return header
    throw new BridleError(
      'newer-format',
      t('{0} is in log format {1}. Update Bridle to read it.', this.path, header.version),
    )
  }

  /** The whole record, or undefined when the file no longer holds it. */
  recordAt({ chunk, line }: Place): Json | undefined {
    if (this.lastRead?.start !== chunk.start) [this.lastRead] = this.chunks(chunk.start, chunk.end - chunk.start)
    return this.lastRead && parseLine(this.lastRead.text, line)
  }

  close(): void {
    this.bytes.close()
  }
}

export function withLog<T>(path: string, use: (file: LogFile) => T, readAhead?: number): T {
  const file = new LogFile(path, readAhead)
  try {
    return use(file)
  } finally {
    file.close()
  }
}

/** Reads no more of the file than its first frame or line needs. */
export const readHeader = (path: string): Header | undefined => withLog(path, (file) => file.header(), 1024)
