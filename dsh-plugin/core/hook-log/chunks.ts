// Cuts a log, compressed or plain, into runs of whole lines and the gaps between them.
import { findBytes, type Bytes } from './bytes.ts'
import { FRAME_MAGIC, MAX_FRAME_BYTES, measureFrame, type Frame } from './frames.ts'
import type { Gap, Span } from './rows.ts'
import { decodeFrames, salvageFrame } from './zstd.ts'

export interface Chunk extends Span {
  /** Valid until the next chunk is taken. */
  text: Buffer
  /** Its text is the file's own bytes. */
  plain?: boolean
  /** Why some or all of its bytes gave no text. */
  damage?: Gap['cause']
  /** It follows the last sound chunk, so DSH may still finish or rewrite it. */
  tail?: boolean
}

const NOTHING = Buffer.alloc(0)
const NEWLINE = Buffer.from('\n')
const BATCH_CAPACITY = 8 * 1024 ** 2

const slice = (bytes: Bytes, start: number, end: number): Buffer =>
  bytes.from(start, end - start).subarray(0, end - start)

/** The whole frames from `start` that end by `limit`, and at least the first. */
function measureBatch(bytes: Bytes, start: number, limit: number): Frame {
  let batch = measureFrame(bytes, start)
  while (batch.kind === 'whole' && batch.end < limit && batch.capacity < BATCH_CAPACITY) {
    const next = measureFrame(bytes, batch.end)
    if (next.kind !== 'whole' || next.end > limit || next.capacity > BATCH_CAPACITY) break
    batch = { kind: 'whole', end: next.end, capacity: batch.capacity + next.capacity }
  }
  return batch
}

/** Frames are decoded in batches of about `batchBytes`, and one by one where a batch fails. */
export function* frameChunks(bytes: Bytes, from: number, batchBytes: number): Generator<Chunk> {
  let gap: Omit<Chunk, 'end'> | undefined
  // A damaged length also looks torn. Only the absence of a sound frame after it tells them apart.
  let tornAt: number | undefined
  let singlyUntil = 0
  // False starts that each lead far would make the search quadratic. Past this many bytes, it skips what they cover.
  let patience = 8 * (bytes.size - from) + BATCH_CAPACITY
  for (let at = from; at < bytes.size;) {
    const singly = at < singlyUntil
    const frames = measureBatch(bytes, at, singly ? at : at + batchBytes)
    const text = frames.kind === 'whole' && decodeFrames(slice(bytes, at, frames.end), frames.capacity)
    if (text) {
      if (gap) yield { ...gap, end: at }
      gap = tornAt = undefined
      yield { start: at, end: frames.end, text }
      at = frames.end
    } else if (frames.kind === 'whole' && !singly) singlyUntil = frames.end
    else {
      gap ??= { start: at, text: NOTHING, damage: frames.kind === 'too-large' ? frames.kind : 'damaged' }
      if (frames.kind === 'torn') tornAt ??= at
      patience -= frames.end - at
      at = findBytes(bytes, FRAME_MAGIC, Math.max(at + 1, patience < 0 ? frames.end : 0))
    }
  }
  const end = bytes.size
  if (gap && gap.start !== tornAt) yield { ...gap, end: tornAt ?? end, tail: true }
  if (tornAt !== undefined)
    yield { start: tornAt, end, text: salvageFrame(slice(bytes, tornAt, end)), damage: 'torn', tail: true }
}

export function* plainChunks(bytes: Bytes, from: number, batchBytes: number): Generator<Chunk> {
  for (let start = from; start < bytes.size;) {
    const wholeLines = slice(bytes, start, start + batchBytes).lastIndexOf(NEWLINE) + 1
    const lineEnd = wholeLines ? start + wholeLines : findBytes(bytes, NEWLINE, start) + 1
    const end = Math.min(lineEnd, bytes.size)
    const tail = lineEnd > end
    yield end - start > MAX_FRAME_BYTES
      ? { start, end, tail, text: NOTHING, damage: 'too-large' }
      : { start, end, tail, plain: true, text: slice(bytes, start, end) }
    start = end
  }
}

/** The gap left by a line that is not a record. In a compressed log only its frames have a place in the file. */
export function gapAtLine({ start, end, text, plain, damage, tail }: Chunk, line: number): Gap {
  const cause = damage ?? (tail ? 'torn' : 'damaged')
  if (!plain) return { start, end, cause }
  return { start: start + line, end: start + (text.indexOf(NEWLINE, line) + 1 || text.length), cause }
}
