// The only way that the adapter touches a plugin: it lists and reads regular files inside the folder.
import { readdirSync, readFileSync, statSync, type Stats } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { isInside, realPath } from '../../paths/index.ts'
import { isKeyStore } from '../../secrets/index.ts'
import { BridleError, decodeText, errorCode, errorMessage, t } from '../../text/index.ts'
import { withLineFeeds } from '../front-matter.ts'

const MAX_ENTRIES = 50_000
const MAX_FILE_BYTES = 16 * 1024 * 1024
const MAX_TOTAL_BYTES = 256 * 1024 * 1024
const NEVER_COPIED = /^(\.git|\.DS_Store|node_modules|__pycache__|\.venv)$/

export interface LeftOut {
  path: string
  reason: string
}

export interface PluginFolder {
  root: string
  leftOut: LeftOut[]
  leaveOut(path: string, reason: string): undefined
  /** The path as people see it: from the plugin's root, with forward slashes. */
  shown(path: string): string
  /** Each file at or below `path`, in order. */
  files(path: string): string[]
  read(file: string): { bytes: Buffer; executable: boolean } | undefined
  readText(file: string): string | undefined
  /** False once a read has failed. */
  isComplete(): boolean
}

export function openPluginFolder(root: string): PluginFolder {
  const leftOut: LeftOut[] = []
  let entries = 0
  let totalBytes = 0
  let complete = true
  const tooLarge = () =>
    new BridleError('plugin-too-large', t('{0} holds more than 50,000 files or 256 MiB to import.', root))
  const shown = (path: string): string => relative(root, path).replaceAll(sep, '/')

  function leaveOut(path: string, reason: string): undefined {
    if (!leftOut.some((known) => known.path === shown(path) && known.reason === reason))
      leftOut.push({ path: shown(path), reason })
  }

  function attempt<T>(path: string, work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      complete = false
      const notText = errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
      return leaveOut(path, notText ? t('The file is not UTF-8. Save it as UTF-8.') : errorMessage(error))
    }
  }

  function inspect(path: string): { real: string; stats: Stats } | undefined {
    const real = realPath(path)
    if (!isInside(real, root)) return leaveOut(path, t('It leads outside the plugin.'))
    return attempt(path, () => ({ real, stats: statSync(real) }))
  }

  function files(path: string, above: string[] = []): string[] {
    if (++entries > MAX_ENTRIES) throw tooLarge()
    const found = inspect(path)
    if (!found || above.includes(found.real)) return []
    if (!found.stats.isDirectory()) return [path]
    return (attempt(path, () => readdirSync(path)) ?? [])
      .filter((name) => !NEVER_COPIED.test(name))
      .sort()
      .flatMap((name) => files(join(path, name), [...above, found.real]))
  }

  function read(file: string): ReturnType<PluginFolder['read']> {
    const found = inspect(file)
    if (!found) return undefined
    const { real, stats } = found
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return leaveOut(file, t('It is not a file of at most 16 MiB.'))
    if (!/\.md$/i.test(real) && isKeyStore(real)) return leaveOut(file, t('It may hold credentials.'))
    if ((totalBytes += stats.size) > MAX_TOTAL_BYTES) throw tooLarge()
    return attempt(file, () => ({ bytes: readFileSync(real), executable: (stats.mode & 0o100) !== 0 }))
  }

  function readText(file: string): string | undefined {
    const bytes = read(file)?.bytes
    const text = bytes && attempt(file, () => withLineFeeds(decodeText(bytes)))
    return text?.includes('\0') ? leaveOut(file, t('The file is not UTF-8. Save it as UTF-8.')) : text
  }

  return { root, leftOut, leaveOut, shown, files, read, readText, isComplete: () => complete }
}
