import { sep } from 'node:path'
import { fold, isInNoise } from '../query/fold.ts'
import { UNSURE, type Entry } from './disk.ts'
import { nameAt } from './names.ts'
import { childrenOf, filesIn, type Table } from './table.ts'

/** What a folder holds beyond the table. */
interface Additions {
  isNoise: boolean
  /** Set for a folder that is itself new. */
  stamp?: number
  files: { name: string; folded: string }[]
  folders: string[]
}

const REMEMBERED_FOLDERS = 256

function remember<T>(cache: Map<number, T>, id: number, value: T): T {
  if (cache.size === REMEMBERED_FOLDERS) cache.clear()
  cache.set(id, value)
  return value
}

export const parentOf = (folder: string): string => folder.slice(0, folder.lastIndexOf(sep, folder.length - 2) + 1)

/** A table, and what has changed on disk since it was built. It reads nothing itself. */
export class Tree {
  readonly table: Table
  readonly goneFiles: Uint8Array
  readonly goneFolders: Uint8Array
  readonly additions = new Map<string, Additions>()
  readonly skipped: Set<string>
  readonly #paths = new Map<number, string>()
  readonly #children = new Map<number, Map<string, number>>()
  readonly #onRemove: (folder: string) => void

  constructor(table: Table, onRemove: (folder: string) => void) {
    this.table = table
    this.#onRemove = onRemove
    this.goneFiles = new Uint8Array(table.facts.fileCount)
    this.goneFolders = new Uint8Array(table.facts.folderCount)
    this.skipped = new Set(table.facts.skipped)
  }

  pathOf(id: number): string {
    if (id === 0) return ''
    const { parent, folders } = this.table
    return this.#paths.get(id) ?? remember(this.#paths, id, this.pathOf(parent[id]!) + nameAt(folders, id) + sep)
  }

  /** The table's id for a folder, even one that is gone. */
  idOf(folder: string): number | undefined {
    let id: number | undefined = 0
    for (const name of folder.split(sep).slice(0, -1)) if (id !== undefined) id = this.#childrenByName(id).get(name)
    return id
  }

  #childrenByName(id: number): Map<string, number> {
    const { table } = this
    return (
      this.#children.get(id) ??
      remember(
        this.#children,
        id,
        new Map(Array.from(childrenOf(table, id), (child) => [nameAt(table.folders, child), child])),
      )
    )
  }

  has(folder: string, id: number | undefined): boolean {
    return id === undefined ? this.additions.has(folder) : !this.goneFolders[id]
  }

  /** Undefined for a folder that is unknown or gone. */
  stampOf(folder: string, id: number | undefined): number | undefined {
    if (id === undefined) return this.additions.get(folder)?.stamp
    return this.goneFolders[id] ? undefined : this.table.stamps[id]
  }

  /** Forgets a folder and all below it. */
  remove(folder: string, id: number | undefined): void {
    if (!this.has(folder, id)) return
    if (id !== undefined) this.goneFolders[id] = 1
    for (const [child, childId] of this.#subfolders(folder, id)) this.remove(child, childId)
    this.additions.delete(folder)
    this.skipped.delete(folder)
    this.#onRemove(folder)
  }

  /** Makes sure that a folder is in the tree, and that its next check reads it. */
  expectChange(folder: string, id: number | undefined): void {
    if (id === undefined) {
      const known = this.additions.get(folder) ?? { isNoise: isInNoise(folder, sep), files: [], folders: [] }
      this.additions.set(folder, { ...known, stamp: UNSURE })
    } else {
      this.goneFolders[id] = 0
      this.table.stamps[id] = UNSURE
    }
  }

  #subfolders(folder: string, id: number | undefined): Map<string, number | undefined> {
    const subfolders = new Map<string, number | undefined>()
    if (id !== undefined)
      for (const child of childrenOf(this.table, id))
        subfolders.set(folder + nameAt(this.table.folders, child) + sep, child)
    for (const child of this.additions.get(folder)?.folders ?? []) subfolders.set(child, undefined)
    return subfolders
  }

  /** Takes a folder's entries as they are now, and returns its subfolders with their ids. */
  update(folder: string, id: number | undefined, stamp: number, entries: Entry[]): Map<string, number | undefined> {
    const known = this.#subfolders(folder, id)
    const subfolders = new Map<string, number | undefined>()
    const newFiles = new Set<string>()
    for (const { name, isFolder } of entries)
      if (isFolder) subfolders.set(folder + name + sep, known.get(folder + name + sep))
      else newFiles.add(name)
    for (const [child, childId] of known) if (!subfolders.has(child)) this.remove(child, childId)
    for (const [child, childId] of subfolders) if (!this.has(child, childId)) this.expectChange(child, childId)
    if (id !== undefined) {
      this.table.stamps[id] = stamp
      for (const file of filesIn(this.table, id))
        this.goneFiles[file] = newFiles.delete(nameAt(this.table.files, file)) ? 0 : 1
    }
    const files = [...newFiles].map((name) => ({ name, folded: fold(name) }))
    const folders = [...subfolders.keys()].filter((child) => subfolders.get(child) === undefined)
    if (id !== undefined && !files.length && !folders.length) this.additions.delete(folder)
    else
      this.additions.set(folder, {
        isNoise: isInNoise(folder, sep),
        stamp: id === undefined ? stamp : undefined,
        files,
        folders,
      })
    return subfolders
  }

  /** How many files and folders there are now, and how many entries differ from the table. */
  count(): { files: number; folders: number; changed: number } {
    const { facts, folderOf } = this.table
    let [goneFiles, goneFolders, newFiles, newFolders] = [0, 0, 0, 0]
    for (let id = 0; id < facts.fileCount; id++) goneFiles += this.goneFiles[id]! | this.goneFolders[folderOf[id]!]!
    for (let id = 0; id < facts.folderCount; id++) goneFolders += this.goneFolders[id]!
    for (const { files, stamp } of this.additions.values()) {
      newFiles += files.length
      if (stamp !== undefined) newFolders++
    }
    return {
      files: facts.fileCount - goneFiles + newFiles,
      folders: facts.folderCount - goneFolders + newFolders,
      changed: goneFiles + goneFolders + newFiles + newFolders,
    }
  }
}
