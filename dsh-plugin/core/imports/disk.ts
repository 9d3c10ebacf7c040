import { existsSync, readdirSync, statSync, type Dirent, type Stats } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'
import { realPath } from '../paths/index.ts'
import { readSource, sourceFromText, type NotText, type Source, type Version } from './source.ts'
import type { FileKind } from './types.ts'

export interface Entry {
  /** With links resolved, as far as the path exists. */
  real: string
  /** In the letter case of the disk, with links left in. */
  spelled: string
  kind: FileKind
}

/** A file written this recently can change again without its times changing. */
const COARSEST_CLOCK_MS = 2000

const fold = (name: string): string => name.normalize().toLowerCase()
const kindOf = (found?: Dirent | Stats): FileKind =>
  !found ? 'missing' : found.isFile() ? 'file' : found.isDirectory() ? 'folder' : 'special'

function attempt<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

const stat = (path: string): Stats | undefined => attempt(() => statSync(path, { throwIfNoEntry: false }))

/**
 * The files as they were when first looked at. Names are found in folder listings, so that letter case
 * means the same on every platform. Keep one for as long as nothing changes on disk.
 */
export class Disk {
  readonly #listings = new Map<string, { exact: Map<string, Dirent>; folded?: Map<string, Dirent> } | undefined>()
  readonly #entries = new Map<string, Entry>()
  readonly #versions = new Map<string, Version>()
  readonly #unsaved = new Map<string, { getText: () => string; source?: Source | NotText }>()

  /** The real folders that were listed. */
  get folders(): string[] {
    return [...this.#listings].flatMap(([folder, listing]) => (listing ? folder : []))
  }

  /** Lays an editor's text over a file, or takes it off again. The text is fetched only if the file is read. */
  setUnsaved(realPath: string, getText: (() => string) | undefined): void {
    if (getText) this.#unsaved.set(realPath, { getText })
    else this.#unsaved.delete(realPath)
  }

  /** Whether a change that a watcher reported touches anything seen so far. */
  isAffectedBy(path: string): boolean {
    const [folder, name] = [realPath(dirname(path)), basename(path)]
    const listing = this.#listings.get(folder)
    return this.#versions.has(join(folder, name)) || (!!listing && listing.exact.has(name) !== existsSync(path))
  }

  /** Looks up an absolute path. `realFolder` is one known to hold no link, above which nothing is listed. */
  find(path: string, realFolder: string): Entry {
    let entry = this.#entries.get(path)
    if (entry) return entry
    const parent = dirname(path)
    if (parent === path || `${realFolder}${sep}`.startsWith(path + sep))
      return { real: path, spelled: path, kind: 'folder' }
    entry = this.#child(this.find(parent, realFolder), basename(path))
    this.#entries.set(path, entry)
    return entry
  }

  /** Reads at most `limit` bytes of a file. */
  read({ real, kind }: Entry, limit: number): Source | NotText {
    if (kind !== 'file') return { cause: 'special' }
    let version = this.#versions.get(real)
    if (!version) {
      const { ino, size = 0, mtimeMs, ctimeMs = 0 } = stat(real) ?? {}
      const settled = Date.now() - ctimeMs > COARSEST_CLOCK_MS
      version = { stamp: settled ? `${ino}:${size}:${mtimeMs}:${ctimeMs}` : Symbol('recent'), size }
      this.#versions.set(real, version)
    }
    const saved = readSource(real, version, limit)
    const unsaved = this.#unsaved.get(real)
    if (!unsaved) return saved
    // The editor will save the text in the encoding that the file has.
    return (unsaved.source ??= { ...sourceFromText(unsaved.getText()), utf16: 'utf16' in saved && saved.utf16 })
  }

  /** What a real folder holds. */
  children(folder: string): Entry[] {
    return Array.from(this.#list(folder)?.exact.keys() ?? [], (name) => this.find(join(folder, name), folder))
  }

  #list(folder: string) {
    if (!this.#listings.has(folder)) {
      const found = attempt(() => readdirSync(folder, { withFileTypes: true }))
      this.#listings.set(folder, found && { exact: new Map(found.map((item) => [item.name, item])) })
    }
    return this.#listings.get(folder)
  }

  #child(parent: Entry, name: string): Entry {
    const listing = parent.kind === 'folder' ? this.#list(parent.real) : undefined
    const listed =
      listing?.exact.get(name) ??
      (listing &&
        (listing.folded ??= new Map([...listing.exact].map(([key, item]) => [fold(key), item]))).get(fold(name)))
    const under = (folder: string): string => (folder.endsWith(sep) ? folder : folder + sep) + (listed?.name ?? name)
    const [real, spelled] = [under(parent.real), under(parent.spelled)]
    // A folder may forbid listing, and Windows lists no short names such as PROGRA~1.
    const askSystem = listed ? listed.isSymbolicLink() : parent.kind === 'folder' && (!listing || name.includes('~'))
    return askSystem
      ? { real: realPath(real), spelled, kind: kindOf(stat(real)) }
      : { real, spelled, kind: kindOf(listed) }
  }
}
