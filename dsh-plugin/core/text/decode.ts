import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'

/**
 * Reads UTF-8, or UTF-16 with a byte order mark, and throws on anything else.
 * `cut` says that the bytes are a file's head, which may end inside a character.
 */
export function decodeText(bytes: Uint8Array, cut = false): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes, { stream: cut })
}
