import { resolve } from 'node:path'
import { loadSettings } from '../config/index.ts'
import { expandHome, findProjectRoot } from '../paths/index.ts'
import type { Place, Setup } from './types.ts'

export function readSetup({ homes, workspaces }: Place): Setup {
  const projects = workspaces.length ? workspaces.map((folder) => findProjectRoot(folder) ?? folder) : [undefined]
  const all = projects.map((project) => loadSettings(homes, project).settings.search)
  const added = all.flatMap(({ roots }) => roots).map((root) => expandHome(root, homes.home))
  return {
    homes,
    workspaces,
    settings: all[0]!,
    roots: [...new Set([...workspaces, ...added].map((root) => resolve(root)))],
  }
}
