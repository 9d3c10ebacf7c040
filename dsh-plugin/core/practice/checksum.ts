import { createHash } from 'node:crypto'

/** Tells a file that we wrote from one that the user has changed since. */
export const checksum = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 24)
