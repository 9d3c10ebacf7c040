import { setImmediate as pause } from 'node:timers/promises'
import type { Chunk } from './chunks.ts'
import { findLog } from './locate.ts'
import { LogFile } from './log-file.ts'
import type { Header } from './rows.ts'
import { Timeline, type Snapshot } from './timeline.ts'
import { loadDecoder } from './zstd.ts'

export interface Reading extends Snapshot {
  file: string
  header?: Header
  size: number
  modifiedAt: number
  /** Only the newest rows are here so far. */
  partial: boolean
}

const PREVIEW_BYTES = [128, 512, 2048].map((kib) => kib * 1024)
const PREVIEW_ROWS = 40
const SEAM_BYTES = 64
const SLICE_MS = 25

/** The bytes just before an offset. While they stay the same, the file has only grown. */
function seamOf(file: LogFile, offset: number): string {
  const start = Math.max(0, offset - SEAM_BYTES)
  return file.bytes.from(start, SEAM_BYTES).toString('latin1', 0, offset - start)
}

/** The newest rows of a long log, from its end alone. */
function preview(file: LogFile, header: Header | undefined): Snapshot | undefined {
  let newest: Timeline | undefined
  for (const length of PREVIEW_BYTES) {
    if (length * 2 > file.bytes.size || (newest?.length ?? 0) >= PREVIEW_ROWS) break
    newest = new Timeline(header, true)
    for (const chunk of file.chunks(file.boundary(file.bytes.size - length))) newest.add(chunk)
  }
  return newest?.snapshot()
}

/** Reads a log file, or a session folder's newest log. Each `read` goes on from where the last one stopped. */
export class LogReader {
  private readonly path: string
  private state?: { file: string; header?: Header; timeline: Timeline; offset: number; seam: string }

  constructor(path: string) {
    this.path = path
  }

  /** Calls must not overlap. `onPreview` gets the newest rows before a long log is read from its start. */
  async read(onPreview?: (reading: Reading) => void): Promise<Reading> {
    const path = findLog(this.path)
    await loadDecoder()
    const file = new LogFile(path)
    try {
      const { size, modifiedAt } = file.bytes
      let { state } = this
      if (state?.file !== path || !state.offset || seamOf(file, state.offset) !== state.seam) {
        const header = file.supportedHeader()
        state = { file: path, header, timeline: new Timeline(header), offset: 0, seam: '' }
        const newest = onPreview && preview(file, header)
        if (newest) onPreview({ ...newest, file: path, header, size, modifiedAt, partial: true })
      }
      // A failed read starts afresh.
      this.state = undefined

      const tail: Chunk[] = []
      let sliceEnd = performance.now() + SLICE_MS
      for (const chunk of file.chunks(state.offset)) {
        if (chunk.tail) tail.push({ ...chunk, text: Buffer.from(chunk.text) })
        else {
          state.timeline.add(chunk)
          state.offset = chunk.end
        }
        if (performance.now() < sliceEnd) continue
        await pause()
        sliceEnd = performance.now() + SLICE_MS
      }
      this.state = { ...state, seam: seamOf(file, state.offset) }
      return { ...state.timeline.snapshot(tail), file: path, header: state.header, size, modifiedAt, partial: false }
    } finally {
      file.close()
    }
  }
}
