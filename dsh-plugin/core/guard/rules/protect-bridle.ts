// Asks before the agent changes what steers it: Bridle's settings and folder, a profile's patch file, the global
// AGENTS.md, or the installed bundle. Reading any of them passes.
import { isPattern, matchesPath, matchesWildcard, segmentsOf, type Command } from '../../shell/index.ts'
import type { Activity } from '../activity.ts'
import { quoted, type Finding, type Rule } from '../finding.ts'
import type { Zone } from '../zone.ts'

const IN_DSH_HOME = [
  'bridle',
  'AGENTS.md',
  'cordis.patch.yml',
  'profiles/*/cordis.patch.yml',
  'profiles/*/package.json',
  'profiles/*/node_modules/dsh-bridle',
]
// Users keep these two among their dotfiles, behind a link.
const OFTEN_LINKED = ['bridle/config.yml', 'AGENTS.md']
const PROJECT_FILE = ['.dsh', 'bridle.yml']
const ADVICE = "That is the user's decision: say what you would change and why."

function isProtected(zone: Zone, path: string, withFolders: boolean): boolean {
  const { disk, homes, paths } = zone
  const fits = (names: string[], guarded: string[]): boolean =>
    (withFolders || names.length >= guarded.length) &&
    guarded.every(
      (name, at) => name === '*' || at >= names.length || matchesWildcard(zone.fold(names[at] ?? ''), zone.fold(name)),
    )
  const names = segmentsOf(zone.fold(path))
  const dshAt = names.lastIndexOf('.dsh')
  if (dshAt >= 0 && fits(names.slice(dshAt), PROJECT_FILE)) {
    const isNamed = names.at(-1) === PROJECT_FILE[1]
    if (isNamed || disk.isFile(paths.join(path.slice(0, zone.fold(path).lastIndexOf('.dsh')), ...PROJECT_FILE)))
      return true
  }
  return [...new Set([homes.dshHome, paths.join(homes.home, '.dsh')])].some((folder) => {
    const below = zone.within(folder, path)
    if (below) return IN_DSH_HOME.some((guarded) => fits(below, guarded.split('/')))
    return (
      /\.(ya?ml|md)$/i.test(path) &&
      OFTEN_LINKED.some(
        (name) => disk.isFile(paths.join(folder, name)) && matchesPath(disk.realPath(paths.join(folder, name)), path),
      )
    )
  })
}

function changedPaths({
  writes,
  deletions,
  moves,
  zone,
}: Activity): { command?: Command; path: string; withFolders: boolean }[] {
  if (!writes.length && !deletions.length && !moves.length) return []
  const arrivals = moves.flatMap(({ command, from, to }) =>
    [to, ...from.map((path) => zone.paths.join(to, zone.paths.basename(path)))].map((path) => ({ command, path })),
  )
  const departures = moves.flatMap(({ command, from }) => from.map((path) => ({ command, path })))
  return [
    ...[...writes, ...arrivals].map(({ command, path }) => ({ command, path, withFolders: false })),
    ...[...deletions, ...departures].map(({ command, path }) => ({ command, path, withFolders: true })),
  ]
}

function removesBundle({ program, args }: Command): boolean {
  if (/^(dsh-)?bridle$/.test(program)) return args[0] === 'uninstall' && !args.includes('--help')
  const removes = args.some((word) => /^(remove|rm|uninstall|un|disable)$/.test(word))
  return /^(dsh|p?npm)$/.test(program) && removes && args.some((word) => /^dsh-bridle(@|$)/.test(word))
}

const switchesBundleOff = ({ tool, args: { action, target, enabled } }: Activity): boolean =>
  tool === 'plugin_manager' &&
  typeof target === 'string' &&
  target.includes('dsh-bridle') &&
  (action === 'remove_bundle' || enabled === false || action === 'remove' || action === 'disable')

export const protectBridle: Rule = (activity) => {
  const { zone } = activity
  const findings: Finding[] = changedPaths(activity)
    .filter(({ path, withFolders }) => {
      const real = isPattern(path) ? path : zone.disk.realPath(path)
      return isProtected(zone, path, withFolders) || (real !== path && isProtected(zone, real, withFolders))
    })
    .map(({ command, path }) => ({
      command,
      path,
      reason: `This would change ${quoted(zone.name(path))}, which sets the rules that you work under. ${ADVICE}`,
    }))
  const reason = `This would remove DSH Bridle or switch it off. ${ADVICE}`
  return [
    ...findings,
    ...activity.commands.filter(removesBundle).map((command) => ({ command, reason })),
    ...(switchesBundleOff(activity) ? [{ reason }] : []),
  ]
}
