// Cuts a log, compressed or plain, into runs of whole lines and the gaps between them.
import { findBytes, type Bytes } from './bytes.ts'
import { FRAME_MAGIC, MAX_FRAME_BYTES, measureFrame } from './frames.ts'
import type { Gap } from './rows.ts'
import { decodeFrame, salvageFrame } from './zstd.ts'

export interface Chunk {
  /** Its bytes in the file. */
  start: number
  end: number
  /** Valid until the next chunk is taken. */
  text: Buffer
  /** Why some or all of its bytes gave no text. */
  damage?: Gap['cause']
  /** It follows the last sound chunk, so DSH may still finish or rewrite it. */
  tail?: boolean
}

const NOTHING = Buffer.alloc(0)
const NEWLINE = Buffer.from('\n')
const PLAIN_CHUNK_BYTES = 128 * 1024

const slice = (bytes: Bytes, start: number, end: number): Buffer =>
  bytes.from(start, end - start).subarray(0, end - start)

export function* frameChunks(bytes: Bytes, from: number): Generator<Chunk> {
  let gap: Omit<Chunk, 'end'> | undefined
  // A damaged length also looks torn. Only the absence of a sound frame after it tells them apart.
  let tornAt: number | undefined
  for (let at = from; at < bytes.size;) {
    const frame = measureFrame(bytes, at)
    const text = frame.kind === 'whole' && decodeFrame(slice(bytes, at, frame.end), frame.capacity)
    if (text) {
      if (gap) yield { ...gap, end: at }
      gap = tornAt = undefined
      yield { start: at, end: frame.end, text }
      at = frame.end
    } else {
      gap ??= { start: at, text: NOTHING, damage: frame.kind === 'too-large' ? frame.kind : 'damaged' }
      if (frame.kind === 'torn') tornAt ??= at
      at = findBytes(bytes, FRAME_MAGIC, at + 1)
    }
  }
  const end = bytes.size
  if (gap && gap.start !== tornAt) yield { ...gap, end: tornAt ?? end, tail: true }
  if (tornAt !== undefined)
    yield { start: tornAt, end, text: salvageFrame(slice(bytes, tornAt, end)), damage: 'torn', tail: true }
}

export function* plainChunks(bytes: Bytes, from: number): Generator<Chunk> {
  for (let start = from; start < bytes.size;) {
    const wholeLines = slice(bytes, start, start + PLAIN_CHUNK_BYTES).lastIndexOf(NEWLINE) + 1
    const lineEnd = wholeLines ? start + wholeLines : findBytes(bytes, NEWLINE, start) + 1
    const end = Math.min(lineEnd, bytes.size)
    const tail = lineEnd > end
    yield end - start > MAX_FRAME_BYTES
      ? { start, end, tail, text: NOTHING, damage: 'too-large' }
      : { start, end, tail, text: slice(bytes, start, end) }
    start = end
  }
}
