// Denies the git commands that exist to throw work away, and asks about those that only may.
// Dry runs, and a checkout or restore of files that have no changes, pass.
import type { Change } from '../../git/index.ts'
import {
  byName,
  isKnown,
  isPattern,
  parseOptions,
  type Command,
  type GitCommand,
  type Options,
} from '../../shell/index.ts'
import type { Activity } from '../activity.ts'
import { gitCommands, listed, quoted, type Finding } from '../finding.ts'
import { isUntracked, unsavedAtAnyDepth, unsavedInSubmodules, unsavedWork } from '../uncommitted.ts'

type Git = GitCommand & { command: Command }
type Check = (git: Git, activity: Activity) => Finding | undefined | false

/** Where a command discards changes. */
interface Reach {
  folder?: string
  unsaved?: typeof unsavedWork
}

const deny = ({ command }: Git, harm: string): Finding => ({ command, reason: `${quoted(command.source)} ${harm}` })
const ask = (git: Git, harm: string): Finding => ({ ...deny(git, harm), doubtful: true })

function askIfLost(
  git: Git,
  activity: Activity,
  pathspecs: string[],
  isLost: (change: Change) => boolean,
  // An unknown folder may be a submodule, as under `git submodule foreach`.
  { folder = git.cwd, unsaved = isKnown(folder) ? unsavedWork : unsavedAtAnyDepth }: Reach = {},
): Finding {
  async function reason(): Promise<string | undefined> {
    const lost = (await unsaved(activity, git.command, folder, pathspecs)).filter(isLost)
    if (lost.length)
      return `${quoted(git.command.source)} would discard uncommitted changes in ${listed(lost.map(({ path }) => path))}. Run \`git stash\` first, which keeps a way back.`
  }
  return { command: git.command, doubtful: true, reason }
}

const anyEdit = (change: Change): boolean => !isUntracked(change)
// Taking one side of a conflict is how it is resolved.
const unstagedEdit = ({ unstaged }: Change): boolean => unstaged === 'M' || unstaged === 'T'

export const readPush = ({ args }: GitCommand): Options =>
  parseOptions(args, { valued: 'o push-option repo receive-pack exec' })

const push: Check = (git) => {
  const options = readPush(git)
  const refs = options.operands
  if (options.has('n', 'dry-run')) return
  if (options.has('d', 'delete', 'del', 'prune') || refs.some((ref) => /^\+?:./.test(ref)))
    return deny(git, 'deletes a branch or tag on the remote, where others may need it. Leave that to the user.')
  if (options.has('f', 'force', 'mirror') || refs.some((ref) => ref.startsWith('+')))
    return deny(
      git,
      "overwrites the remote's history. Pull and rebase, or after a rebase of your own branch use `--force-with-lease`.",
    )
  return (
    options.has('force-with-lease') &&
    ask(git, 'rewrites the history of the remote branch. To keep it, push new commits on top instead.')
  )
}

const clean: Check = (git) => {
  const options = parseOptions(git.args, { valued: 'e exclude' })
  const forced = options.has('f', 'force') || git.config.some((setting) => /^clean\.requireforce=/i.test(setting))
  return (
    forced &&
    !options.has('n', 'dry-run', 'i', 'interactive') &&
    deny(
      git,
      'deletes untracked files for good. List them with `git clean -n` and remove the ones you made by name, or use `git stash -u`.',
    )
  )
}

const branch: Check = (git) => {
  const options = parseOptions(git.args)
  return (
    (options.has('D') || (options.has('d', 'delete') && options.has('f', 'force'))) &&
    !options.has('r', 'remotes') &&
    deny(
      git,
      'deletes a branch even if its commits exist nowhere else. Use `git branch -d`, which refuses an unmerged one.',
    )
  )
}

const checkout: Check = (git, activity) => {
  const { disk, paths, workspace } = activity.zone
  const folder = isKnown(git.cwd) ? git.cwd : workspace
  const options = parseOptions(git.args, { valued: 'b B orphan conflict' })
  const { operands, dashesAt } = options
  const isPath = (word: string): boolean =>
    isPattern(word) || word.startsWith(':') || !disk.isMissing(paths.resolve(folder, word))
  if (options.has('p', 'patch')) return
  const firstPath = dashesAt ?? (options.has('b', 'B', 'orphan') || !operands[0] || !isPath(operands[0]) ? 1 : 0)
  const pathspecs = operands.slice(firstPath)
  if (pathspecs.length) return askIfLost(git, activity, pathspecs, firstPath ? anyEdit : unstagedEdit)
  return options.has('f', 'force') && askIfLost(git, activity, [], anyEdit)
}

const restore: Check = (git, activity) => {
  const options = parseOptions(git.args, { valued: 's source' })
  const staged = options.has('S', 'staged')
  if (options.has('p', 'patch') || (staged && !options.has('W', 'worktree'))) return
  return askIfLost(git, activity, options.operands, staged ? anyEdit : unstagedEdit)
}

const CHECKS = byName<Check>({
  push,
  clean,
  branch,
  checkout,
  restore,
  reset: (git) =>
    parseOptions(git.args).has('hard', 'har', 'ha') &&
    deny(git, 'discards uncommitted work. Use `git stash`, or `git reset --keep`, which refuses to lose changes.'),
  switch: (git, activity) =>
    parseOptions(git.args, { valued: 'c C' }).has('f', 'force', 'discard-changes') &&
    askIfLost(git, activity, [], anyEdit),
  'checkout-index read-tree': (git, activity) => {
    const options = parseOptions(git.args)
    return (
      (options.has('f', 'force') || (options.has('reset') && options.has('u'))) && askIfLost(git, activity, [], anyEdit)
    )
  },
  rm(git, activity) {
    const options = parseOptions(git.args)
    return (
      options.has('f', 'force') &&
      !options.has('cached', 'n', 'dry-run') &&
      askIfLost(git, activity, options.operands, anyEdit, { unsaved: unsavedAtAnyDepth })
    )
  },
  submodule(git, activity) {
    const options = parseOptions(git.args, { valued: 'j jobs depth reference' })
    const [verb, ...pathspecs] = options.operands
    return (
      (verb === 'deinit' || verb === 'update') &&
      options.has('f', 'force') &&
      askIfLost(git, activity, pathspecs, verb === 'update' ? anyEdit : () => true, { unsaved: unsavedInSubmodules })
    )
  },
  worktree(git, activity) {
    const options = parseOptions(git.args)
    const [verb, folder = '.'] = options.operands
    return (
      verb === 'remove' &&
      options.has('f', 'force') &&
      askIfLost(git, activity, [], () => true, { folder: activity.zone.paths.resolve(git.cwd, folder) })
    )
  },
  stash: (git) =>
    /^(drop|clear)$/.test(git.args[0] ?? '') &&
    ask(git, 'throws stashed work away. Leave it, or bring it back with `git stash pop`.'),
  'update-ref': (git) =>
    git.args.includes('-d') &&
    git.args.some((word) => word.startsWith('refs/heads/')) &&
    deny(git, 'force-deletes a branch. Use `git branch -d`, which refuses an unmerged one.'),
  reflog: (git) =>
    /^(expire|delete)$/.test(git.args[0] ?? '') &&
    !parseOptions(git.args).has('n', 'dry-run') &&
    ask(git, 'erases the record that lost commits are recovered from. Let git expire it by itself.'),
  'filter-branch filter-repo': (git) =>
    !parseOptions(git.args).has('analyze', 'dry-run', 'version') &&
    ask(git, 'rewrites the whole history. Try it on a fresh clone first.'),
})

export const destructiveGit = (activity: Activity): Finding[] =>
  gitCommands(activity).flatMap((git) => CHECKS.get(git.verb)?.(git, activity) || [])
