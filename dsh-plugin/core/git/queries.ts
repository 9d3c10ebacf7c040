import { runGit, splitNames } from './run.ts'

/** One line of `git status`: the path from the repository's root, and its two status letters. */
export interface Change {
  path: string
  staged: string
  unstaged: string
}

/** Changed and untracked files that match the pathspecs; with `ignored`, ignored ones too. */
export async function listChanges(folder: string, pathspecs: string[], ignored = false): Promise<Change[]> {
  const options = [
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    ...(ignored ? ['--ignored=matching'] : []),
  ]
  const lines = splitNames(await runGit(folder, ['status', ...options, '--', ...pathspecs]))
  return lines.map((line) => ({ path: line.slice(3), staged: line.charAt(0), unstaged: line.charAt(1) }))
}

/** Tracked files that match the pathspecs, relative to `folder`. */
export const listTracked = async (folder: string, pathspecs: string[]): Promise<string[]> =>
  splitNames(await runGit(folder, ['ls-files', '-z', '--', ...pathspecs]))

/** Submodules that match the pathspecs, from the repository's root. */
export const listSubmodules = async (folder: string, pathspecs: string[]): Promise<string[]> =>
  splitNames(await runGit(folder, ['ls-files', '-z', '--stage', '--full-name', '--', ...pathspecs]))
    .filter((line) => line.startsWith('160000 '))
    .map((line) => line.slice(line.indexOf('\t') + 1))

export const isIgnored = async (folder: string, path: string): Promise<boolean> =>
  (await runGit(folder, ['check-ignore', '-q', '--', path])) !== undefined

/** A pathspec that means exactly this path, whatever characters it holds. */
export const literalPath = (path: string): string => `:(literal)${path}`
