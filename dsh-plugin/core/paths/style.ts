import { posix, win32, type PlatformPath } from 'node:path'

/** Path logic takes the platform as data, so that all three are tested anywhere. */
export type Platform = NodeJS.Platform

export const pathApi = (platform: Platform): PlatformPath => (platform === 'win32' ? win32 : posix)

/** The platform whose rules an absolute path follows: `C:\ws` is a Windows path wherever it is read. */
export function platformOf(path: string): Platform {
  if (/^([a-z]:[\\/]|\\\\)/i.test(path)) return 'win32'
  return process.platform === 'win32' ? 'linux' : process.platform
}

export const expandHome = (path: string, home: string): string =>
  /^~($|[\\/])/.test(path) ? home + path.slice(1) : path

/** Windows and macOS disks ignore case by default. */
function comparable(path: string, platform: Platform): string {
  const api = pathApi(platform)
  const closed = api.normalize(path + api.sep)
  return platform === 'win32' || platform === 'darwin' ? closed.normalize().toLowerCase() : closed
}

export const samePath = (a: string, b: string, platform: Platform = process.platform): boolean =>
  comparable(a, platform) === comparable(b, platform)

/** Whether `path` is `folder` or lies below it. Both are absolute; links are not followed. */
export const isInside = (path: string, folder: string, platform: Platform = process.platform): boolean =>
  comparable(path, platform).startsWith(comparable(folder, platform))
