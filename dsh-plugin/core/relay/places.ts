// Where queues lie, and which project a folder belongs to.
import { readFileSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { loadSettings } from '../config/index.ts'
import { expandHome, findProjectRoot, realPath, samePath, type Homes } from '../paths/index.ts'
import { readStatuses } from '../status/index.ts'

export interface Queue {
  root: string
  /** The profiles that last ran with it. */
  profiles: string[]
}

/** The folder of a queue. `rowRoot` is the `root` on a profile's bundle row; a relative one starts at the DSH home. */
export function relayRoot(homes: Homes, rowRoot?: string): string {
  const root = rowRoot?.trim() || loadSettings(homes).settings.relay.root.trim() || 'task-relay'
  return resolve(homes.dshHome, expandHome(root, homes.home))
}

/** The default queue, then each that a profile keeps apart. */
export function listQueues(homes: Homes): Queue[] {
  const queues: Queue[] = [{ root: relayRoot(homes), profiles: [] }]
  for (const { profile, relayRoot: rowRoot } of readStatuses(homes)) {
    const root = relayRoot(homes, rowRoot)
    const known = queues.find((queue) => samePath(queue.root, root))
    if (!known) queues.push({ root, profiles: [profile] })
    else if (!known.profiles.includes(profile)) known.profiles.push(profile)
  }
  return queues
}

/** The files to import from. dsh-task-relay kept its default queue under `~/.dsh`, wherever the DSH home was. */
export function queueFiles(homes: Homes, root: string): string[] {
  const roots = samePath(root, relayRoot(homes)) ? [root, join(homes.home, '.dsh', 'task-relay')] : [root]
  return [...new Set(roots.map((folder) => join(folder, 'queue.json')))]
}

/** The path that one of git's small pointer files holds. */
function pointer(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats?.isFile() || stats.size > 8192) return undefined
  return resolve(dirname(file), readFileSync(file, 'utf8').replace('gitdir:', '').trim())
}

/** One name for all worktrees of a repository: its main folder, or its git folder if that lies apart. */
export function projectOf(folder: string | undefined): string | null {
  const root = folder && findProjectRoot(realPath(folder))
  if (!root) return null
  const gitFolder = pointer(join(root, '.git'))
  if (!gitFolder) return root
  const common = realPath(pointer(join(gitFolder, 'commondir')) ?? gitFolder)
  return basename(common) === '.git' ? dirname(common) : common
}
