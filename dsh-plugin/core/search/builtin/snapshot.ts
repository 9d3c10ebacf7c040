// A table on disk: a signature, a CRC-32 of the rest, then sections, each after its length and aligned to
// eight bytes. The first section is the facts as JSON. A loaded table is views of these bytes, never a copy.
import { createHash } from 'node:crypto'
import { closeSync, openSync, readdirSync, readFileSync, readSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { crc32 } from 'node:zlib'
import { bridleFolder, ensurePrivateFolder, type Homes } from '../../paths/index.ts'
import type { Names } from './names.ts'
import type { Strings } from './strings.ts'
import type { Table, TableFacts } from './table.ts'

const SIGNATURE = 'bridle-idx-1'
const HEAD = 16
const LENGTH_FIELD = 8
const KEEP_UNUSED_MS = 30 * 24 * 3600_000

const padded = (length: number): number => Math.ceil(length / 8) * 8

export const snapshotFile = (homes: Homes, root: string): string =>
  bridleFolder(homes, 'index', `${createHash('sha256').update(root).digest('hex').slice(0, 32)}.bin`)

export function packTable(table: Table): Buffer {
  const names = ({ folded, spelled, filter }: Names): ArrayBufferView[] => [
    folded.bytes,
    folded.starts,
    spelled.bytes,
    spelled.starts,
    filter,
  ]
  const { facts, files, folders, folderOf, parent, end, kind, stamps, firstFile, filesByFolder } = table
  const sections = [Buffer.from(JSON.stringify(facts)), ...names(files), ...names(folders)]
  sections.push(folderOf, parent, end, kind, stamps, firstFile, filesByFolder)
  const bytes = Buffer.alloc(sections.reduce((sum, { byteLength }) => sum + LENGTH_FIELD + padded(byteLength), HEAD))
  let at = HEAD
  for (const { buffer, byteOffset, byteLength } of sections) {
    bytes.writeUInt32LE(byteLength, at)
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at + LENGTH_FIELD)
    at += LENGTH_FIELD + padded(byteLength)
  }
  bytes.writeUInt32LE(crc32(bytes.subarray(HEAD)), bytes.write(SIGNATURE))
  return bytes
}

export function unpackTable({ buffer, byteOffset }: Uint8Array): Table {
  let at = byteOffset + HEAD
  function bytes(): Buffer {
    const section = Buffer.from(buffer, at + LENGTH_FIELD, Buffer.from(buffer).readUInt32LE(at))
    at += LENGTH_FIELD + padded(section.length)
    return section
  }
  const words = (section = bytes()): Uint32Array => new Uint32Array(buffer, section.byteOffset, section.length / 4)
  const floats = (section = bytes()): Float64Array => new Float64Array(buffer, section.byteOffset, section.length / 8)
  const strings = (): Strings => ({ bytes: bytes(), starts: words() })
  const names = (): Names => ({ folded: strings(), spelled: strings(), filter: words() })
  // In the order in which they were packed.
  return {
    facts: JSON.parse(bytes().toString()),
    files: names(),
    folders: names(),
    folderOf: words(),
    parent: words(),
    end: words(),
    kind: bytes(),
    stamps: floats(),
    firstFile: words(),
    filesByFolder: words(),
  }
}

const isSigned = (bytes: Buffer): boolean => bytes.toString('latin1', 0, SIGNATURE.length) === SIGNATURE

/** Undefined when the snapshot is missing, damaged or of another version. */
export function loadSnapshot(file: string): Buffer | undefined {
  try {
    const bytes = readFileSync(file)
    return isSigned(bytes) && bytes.readUInt32LE(SIGNATURE.length) === crc32(bytes.subarray(HEAD)) ? bytes : undefined
  } catch {
    return undefined
  }
}

/** Reads only a snapshot's head. */
export function peekSnapshot(file: string): (TableFacts & { bytes: number }) | undefined {
  let descriptor: number | undefined
  function read(position: number, length: number): Buffer {
    const bytes = Buffer.alloc(length)
    readSync((descriptor ??= openSync(file, 'r')), bytes, { position })
    return bytes
  }
  try {
    const { size } = statSync(file)
    const head = read(0, HEAD + LENGTH_FIELD)
    if (!isSigned(head)) return undefined
    return { ...JSON.parse(read(head.length, Math.min(size, head.readUInt32LE(HEAD))).toString()), bytes: size }
  } catch {
    return undefined
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

/** Saves a snapshot, and deletes those that nobody has used for a month. */
export async function saveSnapshot(file: string, bytes: Buffer): Promise<void> {
  const { writeFileSync } = await import('atomically')
  try {
    const folder = ensurePrivateFolder(dirname(file))
    // The checksum catches what a power cut leaves, so there is no need to wait for the disk.
    writeFileSync(file, bytes, { mode: 0o600, fsync: false })
    for (const other of readdirSync(folder).map((name) => join(folder, name))) {
      const { atimeMs, mtimeMs } = statSync(other)
      if (Date.now() - Math.max(atimeMs, mtimeMs) > KEEP_UNUSED_MS) rmSync(other)
    }
  } catch {
    // A full or read-only disk costs only the next start its build.
  }
}
