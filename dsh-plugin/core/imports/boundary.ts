import { relative, resolve, sep } from 'node:path'
import { expandHome, isInside, realPath } from '../paths/index.ts'
import { isKeyStore } from '../secrets/index.ts'
import type { Entry } from './disk.ts'

/** What a project may import, and what its files are called. */
export interface Boundary {
  inProject(path: string): boolean
  /** Whether a project's own files may import this real path. */
  allows(path: string): boolean
  isSecret(entry: Entry): boolean
  /** Relative to the project, else to the home folder, else absolute; always with `/`. */
  label(path: string): string
}

export function createBoundary(root: string, home: string, allowOutside: string[]): Boundary {
  const prefix = root.endsWith(sep) ? root : root + sep
  // Both sides are real paths, so letter case is not ignored: a macOS disk can tell `App` from `app`.
  const inProject = (path: string): boolean => path.startsWith(prefix) || path === root
  let allowed: string[] | undefined

  function label(path: string): string {
    if (inProject(path)) return (path.slice(prefix.length) || '.').replaceAll(sep, '/')
    return (isInside(path, home) ? `~/${relative(home, path)}` : path).replaceAll(sep, '/')
  }

  const isSecretPath = (path: string): boolean => isKeyStore(path) || /(^|\/)\.git(\/|$)/i.test(label(path))

  return {
    inProject,
    label,
    allows(path) {
      if (inProject(path)) return true
      allowed ??= allowOutside.map((entry) => realPath(resolve(root, expandHome(entry, home))))
      return allowed.some((entry) => isInside(path, entry))
    },
    isSecret: ({ real, spelled }) => isSecretPath(real) || (spelled !== real && isSecretPath(spelled)),
  }
}
