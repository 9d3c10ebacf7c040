import { startsWith, type Activity } from '../guard/index.ts'
import { asksForHelp, matchesPath, matchesWildcard } from '../shell/index.ts'
import type { Card } from './deck.ts'
import type { Triggers } from './card.ts'
import { readPaths } from './reads.ts'

/** Clearing out a folder is housekeeping, not a change to the code. */
const changedPaths = ({ writes, moves, deletions }: Activity): string[] => [
  ...[...writes, ...deletions.filter(({ recursive }) => !recursive)].map(({ path }) => path),
  ...moves.flatMap(({ from, to }) => [...from, to]),
]

/** As in .gitignore, a pattern without a slash fits at any depth. */
function anyFits({ zone }: Activity, patterns: string[], paths: () => string[]): boolean {
  if (!patterns.length) return false
  const names = paths().map((path) => zone.fold(zone.within(zone.project, path)?.join('/') ?? path))
  return patterns.some((pattern) => {
    const anchored = /[\\/]./.test(pattern) ? pattern.replace(/^\.[\\/]/, '') : `**/${pattern}`
    return names.some((name) => matchesPath(zone.fold(anchored), name))
  })
}

const isMet = ({ commands, changes, reads, tools }: Triggers, activity: Activity): boolean =>
  tools.some((tool) => matchesWildcard(tool, activity.tool)) ||
  activity.commands.some(
    (command) => commands.some((prefix) => startsWith(command, prefix)) && !asksForHelp(command.args),
  ) ||
  anyFits(activity, changes, () => changedPaths(activity)) ||
  anyFits(activity, reads, () => readPaths(activity))

export function fires({ fire, skip, requires }: Card, activity: Activity): boolean {
  const { disk, paths, project } = activity.zone
  return (
    isMet(fire, activity) && !isMet(skip, activity) && (!requires || !disk.isMissing(paths.resolve(project, requires)))
  )
}
