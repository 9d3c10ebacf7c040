import { basename, dirname } from 'node:path'
import type { Settings } from '../config/index.ts'
import type { Boundary } from './boundary.ts'
import type { Disk, Entry } from './disk.ts'
import { excerptOf, findSection, MASK_MARGIN, MAX_SECTION_SEARCH, subtract } from './excerpt.ts'
import * as findings from './findings.ts'
import { addProblem, settle, type Finding } from './findings.ts'
import { findPath, importsOf, type Lookup, type Target } from './locate.ts'
import { wrapperTags } from './message.ts'
import { isProseFile } from './scan.ts'
import type { NotText, Source } from './source.ts'
import type { InstructionFile } from './stock-loader.ts'
import type { ImportNode, Place, Span } from './types.ts'

const MAX_IMPORTS = 10_000

/** Where an import comes from. */
interface Origin {
  depth: number
  /** The user's own files may import from anywhere. */
  trusted: boolean
  /** A copy of another instruction file repeats its imports by nature. */
  twin?: boolean
}

/** Follows imports breadth first, and spends the budget as it goes. */
export class Walk {
  readonly nodes: ImportNode[] = []
  used = 0
  readonly #disk: Disk
  readonly #home: string
  readonly #boundary: Boundary
  readonly #settings: Settings['imports']
  readonly #wrapperTags: RegExp
  #queue: { node: ImportNode; source: Source; spans: Span[]; origin: Origin }[] = []
  /** By real path: the instruction files that DSH gives, and the parts of other files that we give. */
  readonly #fromDsh = new Map<string, ImportNode>()
  readonly #given = new Map<string, { node: ImportNode; asked: Span; spans: Span[] }[]>()
  readonly #scannedWhole = new Set<string>()

  constructor(disk: Disk, home: string, boundary: Boundary, settings: Settings['imports']) {
    this.#disk = disk
    this.#home = home
    this.#boundary = boundary
    this.#settings = settings
    this.#wrapperTags = wrapperTags(settings.template)
  }

  addInstructionFile(file: InstructionFile): void {
    const { real, spelled, source, fate, global, name } = file
    // DSH follows a link to anywhere, but a name from the project's settings gets no such licence.
    const forbidden = fate === 'unknown' && !global && !this.#boundary.allows(real)
    if (forbidden || this.#boundary.isSecret(file) || this.#scannedWhole.has(real)) return
    const node = this.#addNode(file, { file: real, line: 1, column: 1, length: 0 })
    node.status = 'instructions'
    if ('cause' in source) return this.#refuseText(node, source)
    if (fate === 'loaded' || fate === 'twin' || fate === 'cut') this.#fromDsh.set(real, node)
    if (fate !== 'loaded' && fate !== 'twin' && fate !== 'unknown') settle(node, findings.notLoaded(node.label, fate))
    if (fate === 'misspelled') return
    if (basename(spelled) !== basename(name)) addProblem(node, findings.caseMismatch(node.label))
    node.misencoded = fate === 'utf16'
    if (!this.#settings.scanImports || !(global || this.#settings.instructionFiles.includes(name))) return
    this.#scannedWhole.add(real)
    const origin = { depth: 1, trusted: global, twin: fate === 'twin' }
    this.#queue.push({ node, source, spans: [[0, source.text.length]], origin })
  }

  /** An entry of `imports.files`. Only the user's settings can name one outside the project. */
  addListedFile(path: string, root: string, from: Place): void {
    const target = findPath(path.replaceAll('\\', '/'), path, this.#lookup(root, true))
    const origin = { depth: 0, trusted: !this.#boundary.inProject(target.spelled) }
    this.#load(this.#addNode(target, from), target, origin)
  }

  /** Loads the imports of everything added so far. */
  run(): void {
    for (const { node: parent, source, spans, origin } of this.#queue) {
      const lookup = this.#lookup(dirname(parent.path), origin.trusted)
      parent.reach = origin.trusted ? 'anywhere' : 'project'
      for (const { target, offset, line, column, length } of importsOf(source, lookup)) {
        if (this.nodes.length > MAX_IMPORTS) break
        if (!spans.some(([start, end]) => start <= offset && offset < end)) continue
        const node = this.#addNode(target, { file: parent.path, line, column, length })
        node.written = `@${target.written}`
        node.parent = parent
        parent.children.push(node)
        if (this.nodes.length > MAX_IMPORTS) settle(node, findings.tooMany(MAX_IMPORTS))
        else this.#load(node, target, origin)
      }
    }
    this.#queue = []
  }

  #lookup(folder: string, trusted: boolean): Lookup {
    return { disk: this.#disk, home: this.#home, folder, mayReach: (path) => trusted || this.#boundary.allows(path) }
  }

  #addNode({ real: path, spelled, kind }: Entry, from: Place): ImportNode {
    const label = this.#boundary.label(spelled)
    const node: ImportNode = {
      path,
      spelled,
      kind,
      label,
      status: 'loaded',
      bytes: 0,
      from,
      problems: [],
      children: [],
    }
    this.nodes.push(node)
    return node
  }

  #refuseText(node: ImportNode, reason: NotText): void {
    node.misencoded = reason.cause === 'encoding' || reason.cause === 'unmarked-utf16'
    settle(node, findings.notText(node.label, reason))
  }

  #refusal(label: string, target: Target, { trusted }: Origin): Finding | undefined {
    if (!trusted && !this.#boundary.allows(target.real))
      return findings.outsideProject(this.#boundary.label(target.real))
    if (target.kind === 'missing') return findings.missing(label)
    if (this.#boundary.isSecret(target)) return findings.secretFile(label)
    return target.kind === 'folder' ? findings.folder(label) : undefined
  }

  #load(node: ImportNode, target: Target, origin: Origin): void {
    const refusal = this.#refusal(node.label, target, origin)
    if (refusal) return settle(node, refusal)
    if (target.wrongCase) addProblem(node, findings.caseMismatch(node.label))
    node.sameAs = this.#fromDsh.get(target.real)
    if (node.sameAs) return void (node.status = 'instructions')

    // UTF-16 with CRLF can take four bytes on disk for one that the model sees.
    const limit = Math.max(4 * this.#settings.maxFileBytes + 2 * MASK_MARGIN, target.section ? MAX_SECTION_SEARCH : 0)
    const source = this.#disk.read(target, limit)
    if ('cause' in source) return this.#refuseText(node, source)
    if (!target.section) return this.#give(node, source, [0, source.text.length], origin)

    const found = isProseFile(target.spelled) && findSection(source, target.section)
    const file = node.label
    node.label += `#${found ? found.heading.slug : target.section}`
    if (!found) return settle(node, findings.missingSection(file, target.section, source.partial ? limit : undefined))
    node.from.length -= target.section.length - found.length
    this.#give(node, source, found.heading.span, origin)
  }

  /** Gives the model whatever part of `asked` it does not have yet. */
  #give(node: ImportNode, source: Source, asked: Span, origin: Origin): void {
    const { maxDepth, maxFileBytes, maxTotalBytes, scanImports } = this.#settings
    const parts = this.#given.get(node.path) ?? []
    const earlier = parts.filter((part) => part.asked[0] <= asked[1] && asked[0] <= part.asked[1])
    const spans = subtract(
      asked,
      earlier.flatMap((part) => part.spans),
    )
    const repeated = earlier.find(
      ({ asked: [start, end] }) => !spans.length || (start === asked[0] && end === asked[1]),
    )
    if (repeated) {
      node.sameAs = repeated.node
      return origin.twin ? void (node.status = 'duplicate') : settle(node, findings.duplicate(node.label))
    }
    if (origin.depth > maxDepth) return settle(node, findings.tooDeep(node.label, maxDepth))

    const { content, bytes, cut, masked, spans: shown } = excerptOf(source, spans, maxFileBytes, this.#wrapperTags)
    const left = maxTotalBytes - this.used
    if (bytes > left) return settle(node, findings.overBudget(node.label, bytes, left))
    this.used += bytes
    Object.assign(node, { content, bytes, masked })
    if (cut) settle(node, findings.truncated(node.label, source.size, maxFileBytes))
    parts.push({ node, asked, spans: shown })
    this.#given.set(node.path, parts)

    if (!scanImports || this.#scannedWhole.has(node.path) || !isProseFile(node.spelled) || source.text.startsWith('#!'))
      return
    const trusted = origin.trusted && !this.#boundary.inProject(node.path)
    this.#queue.push({ node, source, spans: shown, origin: { depth: origin.depth + 1, trusted } })
  }
}
