// Which index answers for which folder. Each root has its own, so a workspace stays small and closely
// watched even inside an indexed home folder.
import { sep } from 'node:path'
import { realPath } from '../../paths/index.ts'
import { SearchFailure } from '../failure.ts'
import { isInNoise } from '../query/fold.ts'
import { isFolder, withSeparator } from './disk.ts'
import type { Scope } from './lookup.ts'

/** A folder to search, as the caller named it, and where that is in the index of `root`. */
export interface Part {
  path: string
  root: string
  scope: Scope
}

export const realFolder = (path: string): string => withSeparator(realPath(path))

export function divideIntoParts(
  wanted: string[],
  roots: string[],
  skipNoise: boolean,
): { parts: Part[]; failures: SearchFailure[] } {
  const rootPaths = new Map(roots.toReversed().map((path) => [realFolder(path), path]))
  const deepestFirst = [...rootPaths.keys()].sort((a, b) => b.length - a.length)
  const ownerOf = (real: string): string | undefined => deepestFirst.find((root) => real.startsWith(root))
  const failures: SearchFailure[] = []
  const paths = new Map<string, string>()
  for (const path of wanted) {
    const real = realFolder(path)
    if (!isFolder(path)) failures.push(new SearchFailure('root-not-found', path))
    else if (!ownerOf(real)) failures.push(new SearchFailure('root-not-indexed', path))
    else if (!paths.has(real)) paths.set(real, path)
  }
  for (const [root, path] of rootPaths)
    if (!paths.has(root) && [...paths.keys()].some((real) => root.startsWith(real)) && isFolder(root))
      paths.set(root, path)

  const parts = [...paths].map(([real, path]): Part => {
    const root = ownerOf(real)!
    const folder = real.slice(root.length)
    const inner = [...paths.keys()].filter((other) => other !== real && other.startsWith(real))
    const withNoise = !skipNoise || isInNoise(path, sep) || isInNoise(folder, sep)
    return {
      path,
      root,
      scope: { folder, shownAs: withSeparator(path), holes: inner.map((other) => other.slice(root.length)), withNoise },
    }
  })
  return { parts, failures }
}
