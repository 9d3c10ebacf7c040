// Asks before `git add` stages a key store. One that git ignores, or that lies among the tests, passes.
import { isIgnored, listChanges } from '../../git/index.ts'
import { findSecrets, isKeyStore } from '../../secrets/index.ts'
import { isKnown, isPattern, matchesPath, parseOptions, type GitCommand, type Options } from '../../shell/index.ts'
import type { Activity } from '../activity.ts'
import { gitCommands, listed, quoted, type Finding } from '../finding.ts'
import { isTestMaterial } from '../test-material.ts'

async function storesOnDisk({ zone }: Activity, git: GitCommand, options: Options): Promise<string[]> {
  const root = zone.disk.isFolder(git.cwd) && zone.disk.projectRoot(git.cwd)
  if (!root) return []
  const changes = await listChanges(git.cwd, options.operands.filter(isKnown), options.has('f', 'force'))
  return changes.flatMap(({ path: name, staged, unstaged }) => {
    const path = zone.paths.join(root, name)
    if (name.endsWith('/') || !isKeyStore(path)) return []
    if (/[?!]/.test(staged)) return options.has('u', 'update') ? [] : [path]
    // A team that commits its .env keeps only defaults in it.
    return unstaged === 'M' && findSecrets(zone.disk.readText(path) ?? '').length ? [path] : []
  })
}

/** Key stores that are not there yet, but that this call names or writes. */
async function storesToCome({ zone, writes }: Activity, git: GitCommand, options: Options): Promise<string[]> {
  const specs = (options.operands.length ? options.operands : [zone.project])
    .filter((word) => !word.startsWith(':'))
    .map((word) => zone.paths.resolve(git.cwd, word))
  const coming = [...specs, ...writes.map(({ path }) => path)].filter(
    (path) =>
      isKeyStore(path) && !isPattern(path) && !zone.disk.isFile(path) && specs.some((spec) => matchesPath(spec, path)),
  )
  if (options.has('f', 'force') || !zone.disk.isLocal) return coming
  // This call may be about to ignore them.
  if (writes.some(({ path }) => path.endsWith('.gitignore'))) return []
  const inProject = coming.filter((path) => zone.within(zone.project, path))
  const ignored = await Promise.all(inProject.map((path) => isIgnored(zone.project, path)))
  return inProject.filter((_, index) => !ignored[index])
}

export const stagedKeyStores = (activity: Activity): Finding[] =>
  gitCommands(activity).flatMap((git) => {
    if (git.verb !== 'add' && git.verb !== 'stage') return []
    const { zone, writes } = activity
    const options = parseOptions(git.args)
    const isOtherFile = (word: string): boolean =>
      !isKeyStore(word) && zone.disk.isFile(zone.paths.resolve(git.cwd, word))
    const namesOnlyOthers = options.operands.length
      ? options.operands.every(isOtherFile)
      : !options.has('A', 'all', 'u', 'update')
    if (namesOnlyOthers || options.has('n', 'dry-run', 'p', 'patch', 'i') || !isKnown(git.cwd)) return []
    const newlyIgnored = writes.flatMap(({ path, content }) =>
      path.endsWith('.gitignore') ? content.split(/\s+/).filter(Boolean) : [],
    )

    async function reason(): Promise<string | undefined> {
      const found = await Promise.all([storesOnDisk(activity, git, options), storesToCome(activity, git, options)])
      const stores = [...new Set(found.flat())].filter(
        (path) =>
          !isTestMaterial(zone, path) && !newlyIgnored.some((pattern) => matchesPath(`**/${pattern}`, zone.name(path))),
      )
      if (stores.length)
        return `${quoted(git.command.source)} would stage a key store: ${listed(stores.map((path) => zone.name(path)))}. Add it to .gitignore first, or stage the other files by name.`
    }
    return [{ command: git.command, doubtful: true, reason }]
  })
