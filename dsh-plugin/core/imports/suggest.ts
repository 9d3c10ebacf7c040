// What the editor offers: completions, the nearest name, and paths after a move.
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path'
import { isInside, realPath, type Homes } from '../paths/index.ts'
import { createBoundary, type Boundary } from './boundary.ts'
import type { Disk, Entry } from './disk.ts'
import { MAX_SECTION_SEARCH } from './excerpt.ts'
import { findPath } from './locate.ts'
import type { Member } from './nested.ts'
import { escapePath, formatImportPath, spellings } from './path-syntax.ts'
import { importSettings } from './resolve.ts'
import { isProseFile, scanMentions } from './scan.ts'
import { headingsOf } from './source.ts'
import type { ImportNode } from './types.ts'

interface Section {
  title: string
  slug: string
  line: number
  bytes: number
}

interface Completions {
  /** How many characters before the cursor are replaced. */
  typed: number
  items: { text: string; kind: 'file' | 'folder' | 'section'; section?: Section }[]
}

export function sectionsOf(disk: Disk, path: string): Section[] {
  const source = isProseFile(path) && disk.read(disk.find(path, dirname(path)), MAX_SECTION_SEARCH)
  if (!source || 'cause' in source) return []
  let [line, counted] = [1, 0]
  return headingsOf(source).map(({ title, slug, span }) => {
    line += source.text.slice(counted, span[0]).split('\n').length - 1
    counted = span[0]
    return { title, slug, line, bytes: Buffer.byteLength(source.text.slice(...span)) }
  })
}

function boundaryOf(homes: Homes, { resolution }: Member): Boundary {
  const { allowOutside } = importSettings(homes, resolution.cwd)
  return createBoundary(resolution.projectRoot, realPath(homes.home), allowOutside)
}

/** The paths or headings that could follow, when the cursor stands in an import between `before` and `after`. */
export function completeImport(
  homes: Homes,
  disk: Disk,
  member: Member,
  before: string,
  after: string,
): Completions | undefined {
  const [head, tail] = [before, after].map((text) => text.replace(/\r\n?/g, '\n')) as [string, string]
  // The letter makes a bare `@` a mention.
  const mention = scanMentions(`${head}x${tail}`).findLast(({ offset }) => offset < head.length)
  if (!member.self?.reach || !mention || mention.offset + 1 + mention.word.length <= head.length) return undefined

  const boundary = boundaryOf(homes, member)
  const mayReach = (path: string): boolean => member.self!.reach === 'anywhere' || boundary.allows(path)
  const offered = (entry: Entry): boolean => mayReach(entry.real) && !boundary.isSecret(entry)
  const lookup = { disk, home: realPath(homes.home), folder: dirname(member.self.path), mayReach }
  const word = head.slice(mention.offset + 1)
  const [, start = '', mark = '', typed = ''] = /^(?:(.*)(#|\/|\\(?! )))?(.*)$/s.exec(word)!
  const parent = findPath(spellings(start + (mark === '#' ? '' : mark))[0]!, start, lookup)

  if (mark === '#') {
    const sections = parent.kind === 'file' && offered(parent) ? sectionsOf(disk, parent.real) : []
    return { typed: typed.length, items: sections.map((section) => ({ text: section.slug, kind: 'section', section })) }
  }
  const entries = parent.kind === 'folder' ? disk.children(parent.real) : []
  const items = entries.flatMap((entry): Completions['items'] => {
    const { kind, real, spelled } = entry
    if ((kind !== 'file' && kind !== 'folder') || real === member.self!.path || !offered(entry)) return []
    return [{ text: escapePath(basename(spelled)) + (kind === 'folder' ? '/' : ''), kind }]
  })
  return { typed: typed.length, items }
}

/** Insertions, deletions and replacements; letter case is free. */
function editDistance(first: string, second: string): number {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()]
  const row = Array.from({ length: b.length + 1 }, (_, index) => index)
  for (let i = 0; i < a.length; i++) {
    let diagonal = row[0]!++
    for (let j = 0; j < b.length; j++) {
      const cost = Math.min(row[j]! + 1, row[j + 1]! + 1, diagonal + Number(a[i] !== b[j]))
      diagonal = row[j + 1]!
      row[j + 1] = cost
    }
  }
  return row[b.length]!
}

/** Up to three paths or headings whose last part is the wanted one or a slip away from it, nearest first. */
export function nearest(wanted: string, candidates: Iterable<string>): string[] {
  const name = basename(wanted)
  const stem = name.replace(/(?<=.)\.\w+$/, '').toLowerCase()
  const tolerance = Math.max(Math.ceil(stem.length / 3), stem.length > 3 ? 2 : 0)
  const isNear = (other: string): boolean =>
    other.toLowerCase().startsWith(`${stem}.`) ||
    (Math.abs(other.length - name.length) <= tolerance && editDistance(name, other) <= tolerance)
  return [...new Set(candidates)]
    .filter((path) => isNear(basename(path)))
    .map((path) => ({
      path,
      slips: editDistance(name, basename(path)),
      distance: relative(wanted, path).split(sep).length,
    }))
    .sort((a, b) => a.slips - b.slips || a.distance - b.distance)
    .slice(0, 3)
    .map(({ path }) => path)
}

/** The importable files that a missing import may have meant, among `files` and its own neighbours. */
export function nearestFiles(homes: Homes, disk: Disk, member: Member, node: ImportNode, files: string[]): string[] {
  const boundary = boundaryOf(homes, member)
  const neighbours = disk.children(dirname(node.path)).flatMap(({ kind, spelled }) => (kind === 'file' ? spelled : []))
  return nearest(node.path, [...neighbours, ...files.filter((file) => boundary.inProject(file))]).filter(
    (path) => path !== node.from.file && !boundary.isSecret(disk.find(path, dirname(path))),
  )
}

/** The `@path` for a new target, or from a new place, in the style of the one that was written. */
export function rewriteImport({ home }: Homes, written: string, fromFile: string, target: string): string {
  const old = spellings(written.replace(/^@["“]?/, ''))[0]!
  const realHome = realPath(home)
  if (old.startsWith('~/') && isInside(target, realHome))
    return `@${escapePath(join('~', relative(realHome, target)).replaceAll(sep, '/'))}`
  if (isAbsolute(old)) return `@${escapePath(target.replaceAll(sep, '/'))}`
  const path = formatImportPath(fromFile, target)
  return old.startsWith('./') ? path.replace(/^(@"?)(?!"|\.\.?\/|[a-z]:)/i, '$1./') : path
}
