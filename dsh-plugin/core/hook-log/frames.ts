// Finds where a zstd frame ends from its headers alone (RFC 8878, section 3.1).
import type { Bytes } from './bytes.ts'

export const FRAME_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
/** DSH writes a fork's whole inherited history as one frame, so the limit is far above an ordinary batch. */
export const MAX_FRAME_BYTES = 256 * 1024 ** 2

const MAX_BLOCK_BYTES = 128 * 1024
const LONGEST_HEADER = 18
const [RAW_BLOCK, RUN_BLOCK, COMPRESSED_BLOCK] = [0, 1, 2]

/** `capacity` is the most that a whole frame can decode to. The others `end` as far as their headers led. */
export type Frame = { end: number } & ({ kind: 'whole'; capacity: number } | { kind: 'torn' | 'damaged' | 'too-large' })

function readHeader(header: Buffer): { length: number; checksum: boolean; claim: number } {
  const descriptor = header[4]!
  const singleSegment = (descriptor & 0x20) !== 0
  const sizeBytes = [singleSegment ? 1 : 0, 2, 4, 8][descriptor >> 6]!
  const sizeAt = (singleSegment ? 5 : 6) + [0, 1, 2, 4][descriptor & 3]!
  let size = 0
  for (let index = sizeBytes - 1; index >= 0; index--) size = size * 256 + (header[sizeAt + index] ?? 0)
  const window = singleSegment ? 0 : 2 ** (10 + ((header[5] ?? 0) >> 3))
  // Decoders allocate what a header claims.
  const claim = Math.max(size, window)
  return { length: sizeAt + sizeBytes, checksum: (descriptor & 4) !== 0, claim }
}

export function measureFrame(bytes: Bytes, start: number): Frame {
  const header = bytes.from(start, LONGEST_HEADER)
  for (let index = 0; index < Math.min(header.length, FRAME_MAGIC.length); index++)
    if (header[index] !== FRAME_MAGIC[index]) return { kind: 'damaged', end: start }
  if (header.length <= FRAME_MAGIC.length) return { kind: 'torn', end: bytes.size }
  const { length, checksum, claim } = readHeader(header)
  if (claim > MAX_FRAME_BYTES) return { kind: 'too-large', end: start }

  let at = start + length
  let capacity = 0
  for (let last = false; !last;) {
    const next = bytes.from(at, 3)
    if (next.length < 3) return { kind: 'torn', end: bytes.size }
    const block = next[0]! | (next[1]! << 8) | (next[2]! << 16)
    const type = (block >> 1) & 3
    const size = block >> 3
    last = (block & 1) === 1
    // No encoder writes an empty block before the last, but the zeros that a crash leaves read as millions of them.
    if (type > COMPRESSED_BLOCK || size > MAX_BLOCK_BYTES || (size === 0 && !last)) return { kind: 'damaged', end: at }
    capacity += type === RAW_BLOCK || type === RUN_BLOCK ? size : MAX_BLOCK_BYTES
    if (capacity > MAX_FRAME_BYTES) return { kind: 'too-large', end: at }
    at += 3 + (type === RUN_BLOCK ? 1 : size)
  }
  const end = at + (checksum ? 4 : 0)
  return end > bytes.size ? { kind: 'torn', end: bytes.size } : { kind: 'whole', end, capacity }
}
