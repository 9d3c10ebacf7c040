// Denies a recursive delete of the workspace, of `.git` or of anything outside, and asks about an unknown target
// or one that holds uncommitted work. Scratch folders, build output and what git can bring back all pass.
import { readdirSync } from 'node:fs'
import { literalPath } from '../../git/index.ts'
import { isKnown, matchesPath, matchesWildcard, UNKNOWN, UNSET, type Deletion } from '../../shell/index.ts'
import type { Activity } from '../activity.ts'
import { patternOf, placeOf, readTarget, type Place, type Target } from '../delete-target.ts'
import { listed, quoted, type Finding } from '../finding.ts'
import { isGenerated, isOutputFolder, isUntracked, unsavedAtAnyDepth } from '../uncommitted.ts'
import type { Zone } from '../zone.ts'

const HARM: Partial<Record<Place, string>> = {
  outside:
    'which is outside the workspace. Delete only inside it or in a temp folder of your own, or ask the user to do it.',
  workspace: 'which is the whole workspace. Name the folders that should go.',
  history: "which holds the repository's history. Undo changes with git commands, or ask the user.",
}
// Left by an interrupted git command, and no part of the history.
const LEFTOVER =
  /[\\/]\.git[\\/](.*\.lock|rebase-(merge|apply)|hooks|worktrees[\\/][^*]+|modules[\\/][^*]+|lfs[\\/]tmp)[\\/]?$/

/** Without a repository nothing can be brought back, so whatever is there counts. */
function presentFiles(zone: Zone, { base, below }: Target): string[] {
  if (!zone.disk.isFolder(base)) return []
  const pattern = patternOf(zone, [below[0] ?? '*'])
  const names = readdirSync(base).filter((name) => matchesWildcard(pattern, zone.fold(name)) && !isGenerated([name]))
  return names.map((name) => zone.name(zone.paths.join(base, name)))
}

async function workAt(activity: Activity, { command }: Deletion, target: Target, isOutput: boolean): Promise<string[]> {
  const { zone } = activity
  const { base, below } = target
  const root = zone.disk.projectRoot(below.length ? base : zone.paths.dirname(base))
  if (!root) return isOutput ? [] : presentFiles(zone, target)
  const above = zone.within(root, base) ?? []
  const changes = await unsavedAtAnyDepth(activity, command, root, above.length ? [literalPath(above.join('/'))] : [])
  const pattern = patternOf(zone, [...above, ...below])
  return changes
    .filter((change) => !(isOutput && isUntracked(change)) && matchesPath(pattern, zone.fold(change.path)))
    .map(({ path }) => path)
}

function judgeInside(activity: Activity, deletion: Deletion, subject: string): Finding[] {
  const { zone } = activity
  const target = readTarget(zone, deletion.path.replaceAll(UNSET, UNKNOWN))
  const names = [...(zone.within(zone.workspace, target.base) ?? []), ...target.below]
  if (isGenerated(names) || zone.disk.isMissing(target.base) || zone.disk.isLink(target.base)) return []
  async function reason(): Promise<string | undefined> {
    const lost = await workAt(activity, deletion, target, isOutputFolder(names))
    if (lost.length)
      return `${subject} would delete uncommitted work: ${listed(lost)}. Commit it or run \`git stash -u\` first, or delete less.`
  }
  return [{ command: deletion.command, path: target.base, doubtful: true, reason }]
}

/** The `.git` of a dependency, of build output, or in a folder that this call makes, is not the user's history. */
function isBorrowedHistory({ zone, folders }: Activity, path: string): boolean {
  const owner = zone.paths.resolve(path.replace(/[\\/]\.git([\\/].*)?$/, ''))
  const isNew = folders.some(
    (folder) => zone.within(folder, owner) && !zone.disk.isFolder(folder) && !zone.within(folder, zone.workspace),
  )
  const names = zone.within(zone.workspace, owner) ?? []
  return isNew || isGenerated(names) || isOutputFolder(names)
}

function judgeDeletion(activity: Activity, deletion: Deletion): Finding[] {
  const { zone } = activity
  const { command } = deletion
  const subject = quoted(command?.source ?? '')
  const path = deletion.path.replaceAll(UNSET, '')
  const hasUnset = path !== deletion.path
  // On Windows a path that starts at the root means the workspace's drive.
  const full = /^[\\/]/.test(path) && hasUnset ? zone.paths.resolve(zone.workspace, path) : path
  const place = placeOf(zone, full)
  const harm = HARM[place]
  if (place === 'history' && (LEFTOVER.test(path) || isBorrowedHistory(activity, path))) return []
  if (harm) {
    const cause = hasUnset ? 'uses a variable that is not set, so it would' : 'would'
    const { base, below } = readTarget(zone, full)
    const reason = `${subject} ${cause} recursively delete ${quoted(zone.paths.join(base, ...below))}, ${harm}`
    return [{ command, path: isKnown(deletion.path) ? base : undefined, reason }]
  }
  const meant = hasUnset ? placeOf(zone, deletion.path) : place
  if (meant === 'unknown')
    return [
      {
        command,
        doubtful: true,
        reason: `${subject} deletes a path that is known only once it runs. Print the path first, then delete it by name.`,
      },
    ]
  return meant === 'inside' ? judgeInside(activity, deletion, subject) : []
}

/** `rm *` spares folders, but empties this one of its files. */
function judgeSweep({ zone }: Activity, { command, path }: Deletion): Finding[] {
  if (!/[\\/]\*(\.\*)?$/.test(path)) return []
  const place = placeOf(zone, path.replaceAll(UNSET, ''))
  if (place !== 'outside' && place !== 'workspace') return []
  const where = place === 'outside' ? 'a folder outside the workspace' : "the workspace's root"
  const reason = `${quoted(command?.source ?? '')} deletes every file in ${where}. Name the files that should go.`
  return [{ command, path: readTarget(zone, path).base, doubtful: true, reason }]
}

export const recursiveDeletes = (activity: Activity): Finding[] =>
  activity.deletions.flatMap((deletion) => (deletion.recursive ? judgeDeletion : judgeSweep)(activity, deletion))
