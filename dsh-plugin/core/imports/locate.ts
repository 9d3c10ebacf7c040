import { resolve } from 'node:path'
import { expandHome } from '../paths/index.ts'
import type { Disk, Entry } from './disk.ts'
import { nonProseSpans } from './markdown.ts'
import { looksLikeFile, possibleEnds, sectionAfter, spellings, startsLikePath } from './path-syntax.ts'
import { findMentions, inProse, type Mention } from './scan.ts'
import type { Source } from './source.ts'

export interface Target extends Entry {
  /** The part of the word that is the path. */
  written: string
  section?: string
  wrongCase: boolean
}

export interface Lookup {
  disk: Disk
  home: string
  /** The real folder of the importing file. */
  folder: string
  /** Merely looking at `\\server\share` would send Windows credentials there. */
  mayReach: (networkPath: string) => boolean
}

export function findPath(path: string, written: string, { disk, home, folder, mayReach }: Lookup): Target {
  const foreignDrive = process.platform !== 'win32' && /^[a-z]:\//i.test(path)
  const absolute = foreignDrive
    ? path
    : resolve(folder, expandHome(path, home)).replace(/^[a-z]:/, (drive) => drive.toUpperCase())
  const entry: Entry =
    foreignDrive || (absolute.startsWith('\\\\') && !mayReach(absolute))
      ? { real: absolute, spelled: absolute, kind: 'missing' }
      : disk.find(absolute, folder)
  const wrongCase = entry.spelled !== absolute && entry.spelled.normalize() !== absolute.normalize()
  return { real: entry.real, spelled: entry.spelled, kind: entry.kind, written, wrongCase }
}

function findWritten(written: string, lookup: Lookup): Target {
  const targets = spellings(written).map((path) => findPath(path, written, lookup))
  return targets.find(({ kind }) => kind !== 'missing') ?? targets[0]!
}

const isThere = ({ kind }: Target): boolean => kind === 'file' || kind === 'special'

function readUnquoted(word: string, lookup: Lookup): Target | undefined {
  const readings = possibleEnds(word).map((end) => word.slice(0, end))
  const inFolder = (): boolean => findWritten(word.split(/\/|\\(?! )/)[0]!, lookup).kind === 'folder'
  const isFileName = (written: string): boolean => looksLikeFile(written, word.slice(written.length), inFolder)
  let folder: Target | undefined
  for (const written of readings) {
    const target = findWritten(written, lookup)
    // `@license` is a tag, even on a disk that would open LICENSE for it.
    const named = !target.wrongCase || isFileName(written) || /[\\/]/.test(written)
    if (isThere(target) && named && !/[\\/]$/.test(written)) {
      // `@README中文.md` does not mean README.
      const longer = readings.findLast((other) => other.length > written.length && isFileName(other))
      return longer && !isFileName(written) ? findWritten(longer, lookup) : target
    }
    if (target.kind === 'folder' && /^[^\\/]+[\\/]/.test(written)) folder ??= target
  }
  const meant = readings.findLast(isFileName) ?? (folder ? undefined : readings.find(startsLikePath))
  return meant ? findWritten(meant, lookup) : folder
}

/** What the word after an `@` imports: the longest path that exists, else the one clearly meant. Prose gives nothing. */
function locate(word: string, lookup: Lookup): Target | undefined {
  // A Chinese input method types curly quotes.
  const quoted = /^["“]((?<=")[^"]+(?=")|(?<=“)[^”]+)["”]/.exec(word)
  const target = quoted ? findPath(quoted[1]!.replaceAll('\\', '/'), quoted[0], lookup) : readUnquoted(word, lookup)
  if (!target || (quoted && !isThere(target) && !looksLikeFile(quoted[1]!.replaceAll(' ', '_'), '', () => false)))
    return undefined
  target.section = sectionAfter(word.slice(target.written.length))
  return target
}

interface Import extends Mention {
  target: Target
  /** Of the `@path#section`. */
  length: number
}

const known = new WeakMap<Disk, WeakMap<Source, Import[]>>()

/** The imports of a file, in order. */
export function importsOf(source: Source, lookup: Lookup): Import[] {
  const onDisk = known.get(lookup.disk) ?? known.set(lookup.disk, new WeakMap()).get(lookup.disk)!
  if (onDisk.has(source)) return onDisk.get(source)!
  const named = (source.mentions ??= findMentions(source.text)).flatMap((mention) => {
    const target = locate(mention.word, lookup)
    if (!target) return []
    return { ...mention, target, length: 1 + target.written.length + (target.section ? 1 + target.section.length : 0) }
  })
  // Parsing costs the most, and most imported files name no file at all.
  const prose = named.length ? inProse(named, (source.nonProse ??= nonProseSpans(source.text))) : []
  // The second `@` of `@vendor/@acme/a.md` is part of the first import.
  let readUntil = 0
  const imports = prose.filter(({ offset, length }) => offset >= readUntil && (readUntil = offset + length))
  onDisk.set(source, imports)
  return imports
}
