import { decompress, init } from '@bokuweb/zstd-wasm'
import { Decompress } from 'fzstd'

let loading: Promise<void> | undefined

/** Await this once before decoding. */
export const loadDecoder = (): Promise<void> => (loading ??= init())

/** Undefined when one of them does not decode, or does not match its checksum. */
export function decodeFrames(frames: Uint8Array, capacity: number): Buffer | undefined {
  try {
    const text = decompress(frames, { defaultHeapSize: capacity })
    return Buffer.from(text.buffer, text.byteOffset, text.length)
  } catch {
    return undefined
  }
}

/** The whole lines in a frame that was cut short. Its checksum is gone, so nothing vouches for them. */
export function salvageFrame(head: Uint8Array): Buffer {
  const blocks: Uint8Array[] = []
  try {
    new Decompress((block) => blocks.push(block.slice())).push(head)
  } catch {
    return Buffer.alloc(0)
  }
  const text = Buffer.concat(blocks)
  return text.subarray(0, text.lastIndexOf('\n') + 1)
}
