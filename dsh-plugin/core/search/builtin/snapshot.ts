// A table on disk: a signature, a CRC-32 of the rest, then sections, each after its length and aligned to
// eight bytes. The first section is the facts as JSON. A loaded table is views of these bytes, never a copy.
import { createHash, randomUUID } from 'node:crypto'
import {
  appendFileSync,
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs'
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

/** The arrays of a table, in a fixed order. */
export type Sections = Uint8Array[]

export function sectionsOf(table: Table): Sections {
  const names = ({ folded, capitals, spelled, filter }: Names): ArrayBufferView[] => [
    folded.bytes,
    folded.starts,
    capitals,
    spelled.bytes,
    spelled.starts,
    filter,
  ]
  const { facts, files, folders, folderOf, parent, end, kind, stamps, firstFile, filesByFolder } = table
  const numbers = [folderOf, parent, end, kind, stamps, firstFile, filesByFolder]
  return [new TextEncoder().encode(JSON.stringify(facts)), ...names(files), ...names(folders), ...numbers].map(
    ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength),
  )
}

export function tableOf(sections: Sections): Table {
  let next = 0
  const bytes = ({ buffer, byteOffset, length } = sections[next++]!): Buffer => Buffer.from(buffer, byteOffset, length)
  const words = (section = bytes()): Uint32Array =>
    new Uint32Array(section.buffer, section.byteOffset, section.length / 4)
  const signed = (section = bytes()): Int32Array =>
    new Int32Array(section.buffer, section.byteOffset, section.length / 4)
  const floats = (section = bytes()): Float64Array =>
    new Float64Array(section.buffer, section.byteOffset, section.length / 8)
  const strings = (): Strings => ({ bytes: bytes(), starts: words() })
  const names = (): Names => ({ folded: strings(), capitals: signed(), spelled: strings(), filter: words() })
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
export function loadSnapshot(file: string): Sections | undefined {
  try {
    const bytes = readFileSync(file)
    if (!isSigned(bytes) || bytes.readUInt32LE(SIGNATURE.length) !== crc32(bytes.subarray(HEAD))) return undefined
    const sections: Sections = []
    for (let at = HEAD + LENGTH_FIELD; at <= bytes.length; at += padded(sections.at(-1)!.length) + LENGTH_FIELD)
      sections.push(bytes.subarray(at, at + bytes.readUInt32LE(at - LENGTH_FIELD)))
    return sections.length ? sections : undefined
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

/** The parts of the file. Joining them would double the memory that a build needs at its peak. */
function fileParts(sections: Sections): Uint8Array[] {
  const body = sections.flatMap((section) => {
    const length = Buffer.alloc(LENGTH_FIELD)
    length.writeUInt32LE(section.length)
    return [length, section, Buffer.alloc(padded(section.length) - section.length)].filter((part) => part.length)
  })
  const head = Buffer.alloc(HEAD)
  head.writeUInt32LE(
    body.reduce((sum, part) => crc32(part, sum), 0),
    head.write(SIGNATURE),
  )
  return [head, ...body]
}

/** Saves a snapshot, and deletes those that nobody has used for a month. */
export function saveSnapshot(file: string, sections: Sections): void {
  const unfinished = `${file}.${randomUUID()}`
  try {
    const folder = ensurePrivateFolder(dirname(file))
    try {
      // The checksum catches what a power cut leaves, so there is no need to wait for the disk.
      for (const part of fileParts(sections)) appendFileSync(unfinished, part, { mode: 0o600 })
      renameSync(unfinished, file)
    } finally {
      rmSync(unfinished, { force: true })
    }
    for (const other of readdirSync(folder).map((name) => join(folder, name))) {
      const { atimeMs, mtimeMs } = statSync(other)
      if (Date.now() - Math.max(atimeMs, mtimeMs) > KEEP_UNUSED_MS) rmSync(other)
    }
  } catch {
    // A full or read-only disk costs only the next start its build.
  }
}
