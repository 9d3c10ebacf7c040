import { dirname, join } from 'node:path'
import { runGit, splitNames } from '../git/index.ts'
import type { Homes } from '../paths/index.ts'
import { Disk } from './disk.ts'
import { resolveImports } from './resolve.ts'
import { STOCK_NAMES } from './stock-loader.ts'
import type { ImportProblem, Resolution } from './types.ts'

/** The folders below `cwd` that hold an instruction file which git does not ignore, shallowest first. */
async function nestedFolders(cwd: string): Promise<string[]> {
  const patterns = STOCK_NAMES.map((name) => `:(glob)*/**/${name}`)
  const listed = await runGit(cwd, ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...patterns])
  const folders = splitNames(listed).filter((path) => !path.includes('node_modules/'))
  return [...new Set(folders.map((path) => dirname(join(cwd, path))))].sort((a, b) => a.length - b.length)
}

/** A file's problems are told by the first session that reads it, since a deeper one adds repeats of its own. */
export function problemsByFile(resolutions: Iterable<Resolution>): Map<string, ImportProblem[]> {
  const byFile = new Map<string, ImportProblem[]>()
  for (const { nodes } of resolutions) {
    const own = new Map<string, ImportProblem[]>()
    for (const { from, problems } of nodes) {
      if (byFile.has(from.file)) continue
      if (!own.has(from.file)) own.set(from.file, [])
      own.get(from.file)!.push(...problems)
    }
    for (const [file, problems] of own) byFile.set(file, problems)
  }
  return byFile
}

/** The session in `cwd`, with the problems of the instruction files below it, which DSH loads as the agent goes there. */
export async function resolveWithNested(homes: Homes, cwd: string): Promise<Resolution> {
  const disk = new Disk()
  const folders = await nestedFolders(cwd)
  const resolutions = [cwd, ...folders].map((folder) => resolveImports(homes, folder, { disk }))
  return { ...resolutions[0]!, problems: [...problemsByFile(resolutions).values()].flat() }
}
