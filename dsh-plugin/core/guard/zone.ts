import type { PlatformPath } from 'node:path'
import { isInside, pathApi, type Homes, type Platform } from '../paths/index.ts'
import { segmentsOf, type ShellState } from '../shell/index.ts'
import { openDisk, type Disk } from './machine.ts'

export interface GuardContext {
  homes: Homes
  /** The folder that the session was started in. */
  workspace: string
  /** Where its tools run now, if that has moved. */
  directory?: string
  /** What a persistent shell remembers from its earlier commands. */
  shell?: ShellState
  /** By default, the one that the workspace's path belongs to. */
  platform?: Platform
}

/** The surroundings of one call. */
export interface Zone {
  homes: Homes
  disk: Disk
  paths: PlatformPath
  workspace: string
  /** The repository that holds the workspace, or else the workspace. */
  project: string
  /** The same text as the disk sees it: Windows and macOS ignore case. */
  fold(text: string): string
  /** The names that lead from `folder` to `path`; undefined when it is not inside. Links in `folder` are resolved. */
  within(folder: string, path: string): string[] | undefined
  /** A path as a message names it. */
  name(path: string): string
}

/** A workspace that is a repository's root stays its own project, so that is looked up once. */
const roots = new Set<string>()

export function openZone({ homes, workspace: given, platform }: GuardContext): Zone {
  const disk = openDisk(homes, given, platform)
  const paths = pathApi(disk.platform)
  const workspace = roots.has(given) ? given : paths.resolve(given)
  const root = roots.has(workspace) ? workspace : disk.projectRoot(workspace)
  if (root === workspace) roots.add(root)
  const ignoresCase = disk.platform === 'win32' || disk.platform === 'darwin'
  const realFolders = new Map<string, string>()

  function within(folder: string, path: string): string[] | undefined {
    if (path === folder) return []
    if (isInside(path, folder, disk.platform)) return segmentsOf(path).slice(segmentsOf(folder).length)
    if (!realFolders.has(folder)) realFolders.set(folder, disk.realPath(folder))
    const real = realFolders.get(folder) ?? folder
    return real === folder ? undefined : within(real, path)
  }

  return {
    homes,
    disk,
    paths,
    workspace,
    project: root ?? workspace,
    fold: (text) => (ignoresCase ? text.toLowerCase() : text),
    within,
    name: (path) => within(workspace, path)?.join('/') || path,
  }
}
