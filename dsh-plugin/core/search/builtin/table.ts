import type { Names } from './names.ts'

export const CLEAN = 1
export const NOISE = 2

export interface TableFacts {
  builtAt: number
  fileCount: number
  folderCount: number
  /** Files below this id are outside noise. */
  cleanCount: number
  /** Folders that were not entered. */
  skipped: string[]
}

/**
 * One root as a build found it. Folders are numbered as a walk meets them, so a subtree is a range of ids.
 * Clean files come first, then noise, each part in the ranker's order: a scan's first hits are its best.
 * Inside the index a folder is named from the root and ends in a separator; the root is ''.
 */
export interface Table {
  facts: TableFacts
  files: Names
  folderOf: Uint32Array
  folders: Names
  parent: Uint32Array
  /** The id after a folder's last descendant. */
  end: Uint32Array
  /** CLEAN or NOISE. */
  kind: Uint8Array
  stamps: Float64Array
  /** The files of folder `f` are `filesByFolder[firstFile[f]]` to before `filesByFolder[firstFile[f + 1]]`. */
  firstFile: Uint32Array
  filesByFolder: Uint32Array
}

export function* childrenOf({ end }: Table, folder: number): Generator<number> {
  for (let child = folder + 1; child < end[folder]!; child = end[child]!) yield child
}

export const filesIn = ({ firstFile, filesByFolder }: Table, from: number, to = from + 1): Uint32Array =>
  filesByFolder.subarray(firstFile[from], firstFile[to])
