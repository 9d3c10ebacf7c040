import { closeSync, lstatSync, openSync, readSync, statSync, type Stats } from 'node:fs'
import { tmpdir } from 'node:os'
import { findProjectRoot, pathApi, platformOf, realPath, type Homes, type Platform } from '../paths/index.ts'
import { MAX_SCRIPT_CHARACTERS, type Machine } from '../shell/index.ts'
import { decodeText } from '../text/index.ts'

export interface Disk extends Machine {
  /** False for a Windows workspace that is judged on another system, of which only the paths are known. */
  isLocal: boolean
  /** Something was looked up, so the verdict may change when files do. */
  wasRead: boolean
  isFile(path: string): boolean
  isLink(path: string): boolean
}

// DSH keeps these from the shells that it starts.
const SCRUBBED = /KEY|PASSWORD|SECRET|TOKEN|^DSH_/i
const HEAD_BYTES = 512

function statOf(path: string, read: typeof statSync): Stats | undefined {
  try {
    return read(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

function readText(path: string, size: number): string | undefined {
  const file = openSync(path, 'r')
  try {
    const read = (length: number): Buffer => {
      const bytes = Buffer.allocUnsafe(length)
      return bytes.subarray(0, readSync(file, bytes, 0, length, 0))
    }
    const head = read(HEAD_BYTES)
    const isUtf16 = (head[0] ?? 0) + (head[1] ?? 0) === 0xff + 0xfe
    if (head.includes(0) && !isUtf16) return
    // Enough of a longer file to pass the limit on scripts.
    const bytes = size <= HEAD_BYTES ? head : read(Math.min(size, MAX_SCRIPT_CHARACTERS * 4))
    try {
      return decodeText(bytes, bytes.length < size)
    } catch {
      // A script in a legacy code page still spells its commands in ASCII.
      return bytes.toString('latin1')
    }
  } finally {
    closeSync(file)
  }
}

/** What every Windows has set, for a workspace that is judged elsewhere. */
function windowsVariable(name: string, home: string): string | undefined {
  const variables = new Map([
    ['APPDATA', `${home}\\AppData\\Roaming`],
    ['LOCALAPPDATA', `${home}\\AppData\\Local`],
    ['TEMP', `${home}\\AppData\\Local\\Temp`],
    ['TMP', `${home}\\AppData\\Local\\Temp`],
    ['PROGRAMFILES', 'C:\\Program Files'],
    ['PROGRAMDATA', 'C:\\ProgramData'],
    ['SYSTEMROOT', 'C:\\Windows'],
    ['WINDIR', 'C:\\Windows'],
    ['SYSTEMDRIVE', 'C:'],
    ['USERNAME', pathApi('win32').basename(home)],
  ])
  return variables.get(name.toUpperCase())
}

let localTemp: string | undefined

export function openDisk(
  { home, dshHome }: Homes,
  workspace: string,
  platform: Platform = platformOf(workspace),
): Disk {
  const isLocal = (platform === 'win32') === (process.platform === 'win32')
  function stat(path: string, read = statSync): Stats | undefined {
    disk.wasRead = true
    return isLocal ? statOf(path, read) : undefined
  }
  const disk: Disk = {
    platform,
    home,
    isLocal,
    wasRead: false,
    temp: isLocal ? (localTemp ??= tmpdir()) : platform === 'win32' ? (windowsVariable('TEMP', home) ?? '') : '/tmp',
    variable(name) {
      if (/^(HOME|USERPROFILE)$/.test(platform === 'win32' ? name.toUpperCase() : name)) return home
      if (name === 'DSH_HOME') return dshHome
      if (!isLocal) return windowsVariable(name, home)
      return SCRUBBED.test(name) || !Object.hasOwn(process.env, name) ? undefined : process.env[name]
    },
    readText(path) {
      const stats = stat(path)
      return stats?.isFile() ? readText(path, stats.size) : undefined
    },
    isMissing: (path) => isLocal && !stat(path),
    isFolder: (path) => stat(path)?.isDirectory() ?? false,
    isFile: (path) => stat(path)?.isFile() ?? false,
    isLink: (path) => stat(path, lstatSync)?.isSymbolicLink() ?? false,
    realPath: (path) => (isLocal ? realPath(path) : pathApi(platform).normalize(path)),
    projectRoot: (folder) => (isLocal ? findProjectRoot(folder) : undefined),
  }
  return disk
}
