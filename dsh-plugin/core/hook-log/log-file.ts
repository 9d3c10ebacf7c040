import { BridleError, t } from '../text/index.ts'
import { findBytes, openBytes, type OpenBytes } from './bytes.ts'
import { frameChunks, plainChunks, type Chunk } from './chunks.ts'
import { FRAME_MAGIC } from './frames.ts'
import { asNumber, asText, kindOf, parseLine, type Json } from './records.ts'
import type { Header, Place } from './rows.ts'

const NEWEST_FORMAT = 4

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
  chunks(from: number): Generator<Chunk> {
    return (this.compressed ? frameChunks : plainChunks)(this.bytes, from)
  }

  /** The first place at or after `at` where a chunk can start. */
  boundary(at: number): number {
    return this.compressed ? findBytes(this.bytes, FRAME_MAGIC, at) : findBytes(this.bytes, Buffer.from('\n'), at) + 1
  }

  /** Undefined when it is damaged or not yet written. Throws when the file is no log that we can read. */
  header(): Header | undefined {
    const [first] = this.chunks(0)
    if (!first || first.damage || first.start > 0) return undefined
    if (first.text.subarray(0, 4).includes(0) && first.text[0] !== first.text[2])
      throw new BridleError('not-a-log', t('{0} is UTF-16 or binary. A session log is UTF-8.', this.path))
    const record = parseLine(first.text, Math.max(0, first.text.indexOf('{')))
    if (!record && (this.compressed || first.text.subarray(0, 64).includes('{"'))) return undefined
    if (!record) throw new BridleError('not-a-log', t('{0} is not a DSH session log.', this.path))
    return kindOf(record) === 'header' ? this.checked(record) : undefined
  }

  /** The whole record, or undefined when the file no longer holds it. */
  recordAt({ chunk, line }: Place): Json | undefined {
    if (this.lastRead?.start !== chunk) [this.lastRead] = this.chunks(chunk)
    return this.lastRead && parseLine(this.lastRead.text, line)
  }

  close(): void {
    this.bytes.close()
  }

  private checked(record: Json): Header {
    const version = asNumber(record.version) ?? 0
    if (version > NEWEST_FORMAT)
      throw new BridleError(
        'newer-format',
        t('{0} is in log format {1}. Update Bridle to read it.', this.path, version),
      )
    return {
      id: asText(record.id) ?? '',
      version,
      createdAt: asNumber(record.createdAt) ?? 0,
      cwd: asText(record.cwd),
      parentSession: asText(record.parentSession),
      isSubagent: record.origin === 'subagent',
      seedLength: asNumber(record.seedLength) ?? 0,
      isSeeded: record.isSeeded === true,
    }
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
