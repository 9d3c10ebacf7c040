// How the index reads folders, and which ones it stays out of.
import { lstatSync, readdirSync, readFileSync, statSync, type Dirent, type Stats } from 'node:fs'
import { join, sep } from 'node:path'
import { realPath, type Platform } from '../../paths/index.ts'

/** A root, and the folders below it that are never touched. It crosses into the build worker. */
export interface Territory {
  /** A real path that ends in a separator. */
  root: string
  barred: Set<string>
  /** The disk to stay on, where no mount table tells the harmless mounts apart. */
  device?: number
}

export interface Entry {
  name: string
  isFolder: boolean
}

/** The stamp of a folder that the index stays out of. */
export const BARRED = -1
/** The stamp of a folder that must be read again next time: it equals nothing. */
export const UNSURE = NaN
/** The coarsest file times in use. A second change within one tick would leave the stamp as it is. */
const CLOCK_TICK_MS = 2000

const LOCAL_DISKS =
  /^(ext\d|btrfs|xfs|zfs|f2fs|bcachefs|overlay|tmpfs|ecryptfs|ntfs3?|fuseblk|vfat|exfat|virtiofs|fakeowner)$/
const ICLOUD_PLACEHOLDER = /^\..+\.icloud$/

export const withSeparator = (folder: string): string => (folder.endsWith(sep) ? folder : folder + sep)

/** Mount points of network, cloud and kernel file systems. Even a `stat` can hang on one. */
export const foreignMounts = (mountTable: string): string[] =>
  mountTable
    .split('\n')
    .map((line) => line.split(' '))
    .filter(([, point, type]) => point && !LOCAL_DISKS.test(type ?? ''))
    .map(([, point]) => point!.replace(/\\([0-7]{3})/g, (_, code) => String.fromCharCode(parseInt(code, 8))))

function barredFolders(home: string, platform: Platform): string[] {
  if (platform === 'linux') return foreignMounts(readFileSync('/proc/self/mounts', 'utf8'))
  // Reading these raises privacy prompts, and downloads cloud folders.
  return platform === 'darwin' ? [join(home, 'Library'), join(home, '.Trash'), '/Library', '/System'] : []
}

export function surveyTerritory(root: string, home: string, platform: Platform = process.platform): Territory {
  const territory = { root, barred: new Set(barredFolders(realPath(home), platform).map(withSeparator)) }
  territory.barred.delete(root)
  return platform === 'linux' ? territory : { ...territory, device: statSync(root).dev }
}

function statOrNothing(stat: typeof statSync, path: string): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

export const isFolder = (path: string): boolean => statOrNothing(statSync, path)?.isDirectory() ?? false

/** A number that changes with the folder's entries; undefined when no folder is there. Take it before reading. */
export function stampOf({ root, barred, device }: Territory, folder: string): number | undefined {
  const path = root + folder
  if (barred.has(path)) return BARRED
  // With a separator at the end, `lstat` would follow a link.
  const stats = statOrNothing(lstatSync, folder ? path.slice(0, -1) : path)
  if (!stats?.isDirectory()) return undefined
  if (device !== undefined && stats.dev !== device) return BARRED
  const now = Date.now()
  if (Math.min(Math.abs(now - stats.mtimeMs), Math.abs(now - stats.ctimeMs)) < CLOCK_TICK_MS) return UNSURE
  return stats.mtimeMs + stats.ctimeMs + (stats.ino % 1_000_003)
}

/** A link to a file counts as a file. A link to a folder is not followed, so no loop can form. */
function kindOf(entry: Dirent, folder: string): 'file' | 'folder' | undefined {
  if (entry.isDirectory()) return 'folder'
  if (entry.isFile()) return ICLOUD_PLACEHOLDER.test(entry.name) ? undefined : 'file'
  if (!entry.isSymbolicLink()) return undefined
  if (statOrNothing(statSync, folder + entry.name)?.isFile()) return 'file'
  // Windows lists every reparse point as a link, a plain OneDrive folder too.
  return statOrNothing(lstatSync, folder + entry.name)?.isDirectory() ? 'folder' : undefined
}

/** A folder's entries, if it may and can be read, and the stamp to keep for it. */
export function readFolder(
  { root }: Territory,
  folder: string,
  stamp: number | undefined,
): { stamp: number; entries?: Entry[] } {
  if (stamp === undefined || stamp === BARRED) return { stamp: stamp ?? UNSURE }
  const path = root + folder
  try {
    const entries: Entry[] = []
    for (const entry of readdirSync(path, { withFileTypes: true })) {
      const kind = kindOf(entry, path)
      if (kind) entries.push({ name: entry.name, isFolder: kind === 'folder' })
    }
    return { stamp, entries }
  } catch {
    return { stamp: UNSURE }
  }
}
