// What would be gone for good, as opposed to what git or a build can bring back.
import { listChanges, listSubmodules, type Change } from '../git/index.ts'
import { isKnown, parseOptions, segmentsOf, type Command } from '../shell/index.ts'
import type { Activity } from './activity.ts'
import { gitCommands } from './finding.ts'
import type { Zone } from './zone.ts'

const ALWAYS_GENERATED =
  /^(node_modules|__pycache__|\.(pytest|mypy|ruff)_cache|\.(next|nuxt|turbo|cache|parcel-cache|svelte-kit|vite|tox|nox|gradle|nyc_output|output|angular|eslintcache|coverage|DS_Store|ipynb_checkpoints|dart_tool|docusaurus)|\.?venv|htmlcov|Thumbs\.db|.*\.(egg-info|py[co]|py\[\w+\]|o|class|tsbuildinfo|log|tmp|swp|orig|rej))$/i
const OUTPUT_FOLDER = /^(dist|build|out|coverage|target|obj|test-results|playwright-report|storybook-static)$/i
const LOCK_FILE = /^(package-lock\.json|pnpm-lock\.yaml|(yarn|bun|Cargo|poetry|uv)\.lockb?)$/

export const isGenerated = (names: string[]): boolean =>
  names.some((name) => ALWAYS_GENERATED.test(name)) || LOCK_FILE.test(names.at(-1) ?? '')

/** Under `src`, a folder called build is source code. */
export const isOutputFolder = (names: string[]): boolean =>
  !names.includes('src') && names.some((name) => OUTPUT_FOLDER.test(name))

export const isUntracked = ({ staged }: Change): boolean => staged === '?'

const repositoryOf = ({ disk }: Zone, folder: string): string | undefined =>
  isKnown(folder) ? disk.projectRoot(disk.realPath(folder)) : undefined

/** What a stash or a commit earlier in the same call has put safely away, in the repository that holds `folder`. */
function savedBefore(activity: Activity, command: Command | undefined, folder: string): 'all' | 'tracked' | undefined {
  const { zone } = activity
  const root = repositoryOf(zone, folder)
  let saved: 'all' | 'tracked' | undefined
  let addedAll = false
  const position = command ? activity.commands.indexOf(command) : -1
  for (const git of gitCommands(activity)) {
    if (activity.commands.indexOf(git.command) >= position) break
    if (!/^(add|reset|commit|stash)$/.test(git.verb) || repositoryOf(zone, git.cwd) !== root) continue
    const options = parseOptions(git.args, { valued: 'm message F file C author date fixup' })
    if (options.has('dry-run') || (git.verb === 'add' && options.has('n'))) continue
    const [first = 'push', ...paths] = options.operands
    if (git.verb === 'add')
      addedAll ||=
        (options.has('A', 'all') && !options.operands.length) || (first === '.' && zone.disk.realPath(git.cwd) === root)
    else if (git.verb === 'reset') addedAll = false
    else if (git.verb === 'commit' && addedAll && !options.operands.length) saved = 'all'
    else if (git.verb === 'commit' && options.has('a', 'all')) saved ??= 'tracked'
    else if (git.verb === 'stash' && /^(pop|apply|drop|clear)$/.test(first)) saved = undefined
    else if (
      git.verb === 'stash' &&
      (first === 'save' || (first === 'push' && !paths.length)) &&
      !options.has('k', 'keep-index', 'p', 'staged')
    )
      saved = addedAll || options.has('u', 'a', 'include-untracked', 'all') ? 'all' : (saved ?? 'tracked')
  }
  return saved
}

/** The changes that will still be unsaved when `command` runs. A deleted file has nothing left to lose. */
export async function unsavedWork(
  activity: Activity,
  command: Command | undefined,
  folder: string,
  pathspecs: string[],
): Promise<Change[]> {
  const { disk, workspace } = activity.zone
  const saved = savedBefore(activity, command, isKnown(folder) ? folder : workspace)
  if (saved === 'all' || !disk.isLocal || (isKnown(folder) && !disk.isFolder(folder))) return []
  const changes = await (isKnown(folder + pathspecs.join(''))
    ? listChanges(folder, pathspecs)
    : listChanges(workspace, []))
  return changes.filter(
    (change) =>
      !/^( D|D )$/.test(change.staged + change.unstaged) &&
      (isUntracked(change) ? !isGenerated(segmentsOf(change.path)) : saved !== 'tracked'),
  )
}

/** The same for the submodules that match the pathspecs, at any depth: the repository around them sees none of it. */
export async function unsavedInSubmodules(
  activity: Activity,
  command: Command | undefined,
  folder: string,
  pathspecs: string[],
): Promise<Change[]> {
  const { zone } = activity
  const { disk, paths } = zone
  if (!isKnown(folder + pathspecs.join(''))) return unsavedInSubmodules(activity, command, zone.project, [])
  const root = disk.isFolder(folder) && repositoryOf(zone, folder)
  if (!root || !disk.isFile(paths.join(root, '.gitmodules'))) return []
  const changes: Change[][] = []
  for (const name of await listSubmodules(folder, pathspecs)) {
    const inner = paths.join(root, name)
    if (disk.isMissing(paths.join(inner, '.git')) || disk.isLink(inner)) continue
    const found = await Promise.all(
      [unsavedWork, unsavedInSubmodules].map((list) => list(activity, command, inner, [])),
    )
    changes.push(found.flat().map((change) => ({ ...change, path: `${name}/${change.path}` })))
  }
  return changes.flat()
}

/** What goes when the matching files and folders are deleted. */
export const unsavedAtAnyDepth: typeof unsavedWork = async (...where) =>
  (await Promise.all([unsavedWork(...where), unsavedInSubmodules(...where)])).flat()
