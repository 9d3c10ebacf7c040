import { readFileSync } from 'node:fs'
import { join } from 'node:path'

export interface Identity {
  version: string
  /** A hash of the bundle's files: two builds can share a version. */
  build: string
}

/** Which bundle lies in a folder; undefined when it is absent or incomplete. */
export function readIdentity(folder: string): Identity | undefined {
  try {
    const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    return { version, build: readFileSync(join(folder, 'dist/build-id'), 'utf8') }
  } catch {
    return undefined
  }
}
