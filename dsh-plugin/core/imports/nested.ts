import { dirname, join } from 'node:path'
import { runGit, splitNames } from '../git/index.ts'
import type { Homes } from '../paths/index.ts'
import { Disk } from './disk.ts'
import { resolveImports } from './resolve.ts'
import { STOCK_NAMES } from './stock-loader.ts'
import type { ImportNode, Resolution } from './types.ts'

/** The folders below `cwd` that hold an instruction file which git does not ignore, shallowest first. */
export async function nestedFolders(cwd: string): Promise<string[]> {
  const patterns = STOCK_NAMES.map((name) => `:(glob)*/**/${name}`)
  const listed = await runGit(cwd, ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...patterns])
  const folders = splitNames(listed).filter((path) => !path.includes('node_modules/'))
  return [...new Set(folders.map((path) => dirname(join(cwd, path))))].sort((a, b) => a.length - b.length)
}

/** A file that takes part in a session. */
export interface Member {
  resolution: Resolution
  /** The node through which it loads; a settings file has none. */
  self?: ImportNode
  /** What is written in it. */
  nodes: ImportNode[]
}

/** By real path. A file belongs to the first session that reads it, since a deeper one adds repeats of its own. */
export function membersOf(resolutions: Resolution[]): Map<string, Member> {
  const members = new Map<string, Member>()
  for (const resolution of resolutions) {
    const claim = (path: string): Member | undefined => {
      const member = members.get(path) ?? members.set(path, { resolution, nodes: [] }).get(path)!
      return member.resolution === resolution ? member : undefined
    }
    for (const node of resolution.nodes) {
      claim(node.from.file)?.nodes.push(node)
      const member = (node.content !== undefined || node.from.file === node.path) && claim(node.path)
      if (member) member.self ??= node
    }
  }
  return members
}

/** The session in `cwd`, with the problems of the instruction files below it, which DSH loads as the agent goes there. */
export function resolveWithNested(homes: Homes, cwd: string, folders: string[]): Resolution {
  const disk = new Disk()
  const resolutions = [cwd, ...folders].map((folder) => resolveImports(homes, folder, { disk }))
  const nodes = [...membersOf(resolutions).values()].flatMap((member) => member.nodes)
  return { ...resolutions[0]!, problems: nodes.flatMap((node) => node.problems) }
}
