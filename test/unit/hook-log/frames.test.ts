import fc from 'fast-check'
import { constants, zstdCompressSync } from 'node:zlib'
import { beforeAll, expect, test } from 'vitest'
import { frameChunks } from '../../../dsh-plugin/core/hook-log/chunks.ts'
import { FRAME_MAGIC, MAX_FRAME_BYTES, measureFrame } from '../../../dsh-plugin/core/hook-log/frames.ts'
import { loadDecoder } from '../../../dsh-plugin/core/hook-log/zstd.ts'
import { frame } from './logs.ts'

beforeAll(loadDecoder)

/** Hands out no more than was asked for, which is the least that a file does. */
const inMemory = (buffer) => ({ size: buffer.length, from: (at, length) => buffer.subarray(at, at + length) })
const chunksOf = (buffer, batchBytes = 1) => [...frameChunks(inMemory(buffer), 0, batchBytes)]

// Random bytes give raw blocks, one repeated byte gives run blocks, and a long repeat gives several blocks.
const contents = fc
  .tuple(fc.uint8Array({ maxLength: 300 }), fc.constantFrom(1, 1, 40, 3000))
  .map(([piece, times]) => Buffer.alloc(piece.length * times, piece.length ? piece : 0))
const encoded = fc
  .tuple(contents, fc.boolean(), fc.boolean(), fc.integer({ min: -3, max: 6 }))
  .map(([content, checksum, size, level]) => {
    const params = {
      [constants.ZSTD_c_checksumFlag]: Number(checksum),
      [constants.ZSTD_c_contentSizeFlag]: Number(size),
      [constants.ZSTD_c_compressionLevel]: level,
    }
    return { content, bytes: zstdCompressSync(content, { params }) }
  })
const noise = fc
  .array(fc.oneof(fc.uint8Array({ maxLength: 24 }), fc.constantFrom(FRAME_MAGIC, frame('x').subarray(0, 6))))
  .map((parts) => Buffer.concat(parts))

test('the end of any frame is found from its headers, with room enough for its content', () => {
  fc.assert(
    fc.property(encoded, noise, noise, ({ content, bytes }, before, after) => {
      const measured = measureFrame(inMemory(Buffer.concat([before, bytes, after])), before.length)
      expect(measured).toMatchObject({ kind: 'whole', end: before.length + bytes.length })
      expect(measured.capacity).toBeGreaterThanOrEqual(content.length)
    }),
  )
})

test('a frame cut anywhere is torn', () => {
  fc.assert(
    fc.property(encoded, fc.nat(), ({ bytes }, cut) => {
      expect(measureFrame(inMemory(bytes.subarray(0, cut % bytes.length)), 0)).toMatchObject({ kind: 'torn' })
    }),
  )
})

test('any run of frames decodes to its content, whatever the size of a batch', () => {
  fc.assert(
    fc.property(fc.array(encoded, { maxLength: 6 }), fc.integer({ min: 1, max: 2000 }), (frames, batchBytes) => {
      const chunks = chunksOf(Buffer.concat(frames.map(({ bytes }) => bytes)), batchBytes)
      expect(chunks.filter(({ damage }) => damage)).toEqual([])
      const wanted = Buffer.concat(frames.map(({ content }) => content))
      expect(Buffer.concat(chunks.map(({ text }) => text)).equals(wanted)).toBe(true)
    }),
  )
})

test('whatever the bytes, the chunks cover them once and in order', () => {
  fc.assert(
    fc.property(noise, (bytes) => {
      const chunks = chunksOf(bytes, 100)
      expect([...chunks.map(({ start }) => start), bytes.length]).toEqual([0, ...chunks.map(({ end }) => end)])
    }),
  )
})

test('a sound frame is found after any noise', () => {
  fc.assert(
    fc.property(noise, (bytes) => {
      const line = `${'after the noise '.repeat(4)}\n`
      const chunks = chunksOf(Buffer.concat([bytes, frame(line), frame(line)]), 100)
      expect(chunks.at(-1).text.toString()).toContain(line)
    }),
  )
})

test('a frame that would unpack past the limit is refused from its headers, and the next one is read', () => {
  const runOf128KiB = Buffer.from([2, 0, 0x10, 0x61])
  const bomb = Buffer.concat([frame('').subarray(0, 6), Buffer.alloc(4 * 9000, runOf128KiB)])
  const chunks = chunksOf(Buffer.concat([bomb, frame('next\n')]))
  expect(chunks.map(({ damage, text }) => damage ?? text.toString())).toEqual(['too-large', 'next\n'])
})

test('a header that claims too much content or too large a window is refused', () => {
  const content = Buffer.from([...FRAME_MAGIC, 0xa0, 0, 0, 0, 0, 1, 0, 0])
  content.writeUInt32LE(MAX_FRAME_BYTES + 1, 5)
  expect(measureFrame(inMemory(content), 0)).toMatchObject({ kind: 'too-large' })
  expect(measureFrame(inMemory(Buffer.from([...FRAME_MAGIC, 4, 0xa8, 1, 0, 0])), 0)).toMatchObject({
    kind: 'too-large',
  })
})

test('the zeros that a crash leaves after a frame header are damage', () => {
  const chunks = chunksOf(Buffer.concat([frame('x').subarray(0, 6), Buffer.alloc(5000)]))
  expect(chunks).toMatchObject([{ damage: 'damaged', tail: true }])
})

test('a file full of false starts that lead into each other is read in linear work', () => {
  const falseStart = Buffer.from([...FRAME_MAGIC, 4, 0x58, 6 << 3, 0, 0])
  const bytes = inMemory(Buffer.alloc(9 * 50_000, falseStart))
  let reads = 0
  const counted = { ...bytes, from: (at, length) => (reads++, bytes.from(at, length)) }
  expect([...frameChunks(counted, 0, 1)].every(({ damage }) => damage)).toBe(true)
  expect(reads).toBeLessThan(5 * bytes.size)
})
