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
function anyFits({ zone }: Activity, patterns: string[], names: string[]): boolean {
  if (!names.length) return false
  return patterns.some((pattern) => {
    const anchored = /[\\/]./.test(pattern) ? pattern.replace(/^\.[\\/]/, '') : `**/${pattern}`
    return names.some((name) => matchesPath(zone.fold(anchored), name))
  })
}

/** Gives the test of whether a call brings a card. */
export function firingTest(activity: Activity): (card: Card) => boolean {
  const { tool, zone } = activity
  const named = (paths: string[]): string[] =>
    paths.map((path) => zone.fold(zone.within(zone.project, path)?.join('/') ?? path))
  const changed = named(changedPaths(activity))
  const read = named(readPaths(activity))
  const run = activity.commands.filter(({ args }) => !asksForHelp(args))
  const isMet = ({ commands, changes, reads, tools }: Triggers): boolean =>
    tools.some((pattern) => matchesWildcard(pattern, tool)) ||
    run.some((command) => commands.some((prefix) => startsWith(command, prefix))) ||
    anyFits(activity, changes, changed) ||
    anyFits(activity, reads, read)
  return ({ fire, skip, requires }) =>
    isMet(fire) && !isMet(skip) && (!requires || !zone.disk.isMissing(zone.paths.resolve(zone.project, requires)))
}
