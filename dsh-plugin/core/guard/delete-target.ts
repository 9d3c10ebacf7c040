import { isPattern, matchesPath, matchesWildcard, segmentsOf, UNKNOWN, UNSET } from '../shell/index.ts'
import type { Zone } from './zone.ts'

/** What a deletion names: a folder or file, and perhaps patterns below it. */
export interface Target {
  /** With its links resolved. */
  base: string
  /** One pattern for each further level. */
  below: string[]
}

export type Place = 'unknown' | 'scratch' | 'outside' | 'workspace' | 'history' | 'inside'

const EVERYTHING = /^(\*+|\.?\*(\.\*)?|\.\[[!^]\.\]\*|\.{1,2}\?+\*|\?\*|\[[!^]\.\]\*)$/

export function readTarget({ disk, paths }: Zone, path: string): Target {
  const full = paths.normalize(path)
  const { root } = paths.parse(full)
  const names = segmentsOf(full.slice(root.length))
  // A folder such as `[slug]` is a name, though it reads as a pattern.
  const firstPattern = names.findIndex(
    (name, index) =>
      isPattern(name) &&
      (isPattern(name.replaceAll('[', '')) || !disk.isFolder(paths.join(root, ...names.slice(0, index + 1)))),
  )
  const below = firstPattern < 0 ? [] : names.splice(firstPattern)
  // Deleting a link leaves what it points to, unless the path goes on through it.
  const isLink = !below.length && !/[\\/]$/.test(path) && disk.isLink(full)
  const last = isLink ? (names.pop() ?? '') : ''
  return { base: paths.join(disk.realPath(paths.join(root, ...names)), last), below }
}

/** The target as one pattern, in which unknown text could be anything. */
export const patternOf = (zone: Zone, names: string[]): string => zone.fold(names.join('/').replaceAll(UNKNOWN, '*'))

function scratchPlace(zone: Zone, { base, below }: Target): Place | undefined {
  const { disk, homes, workspace } = zone
  const temps = disk.platform === 'win32' ? [disk.temp] : [disk.temp, '/tmp', '/var/tmp', '/private/tmp']
  for (const temp of temps) {
    const above = zone.within(temp, base)
    if (!above) continue
    const names = [...above, ...below]
    const name = names.find((name) => name !== '**')
    if (name === undefined || EVERYTHING.test(name)) return 'outside'
    if (!name.replaceAll(UNKNOWN, '')) return 'unknown'
    const holders = [workspace, homes.home].map((folder) => zone.within(temp, disk.realPath(folder)) ?? [])
    const pattern = patternOf(zone, names[0] === '**' ? names : [name])
    return holders.some((holder) => holder.length && matchesPath(pattern, zone.fold(holder.join('/'))))
      ? 'outside'
      : 'scratch'
  }
}

/** Where a recursive deletion lands. */
export function placeOf(zone: Zone, path: string): Place {
  if (!zone.paths.isAbsolute(path)) return 'unknown'
  const target = readTarget(zone, path.replaceAll(UNSET, UNKNOWN))
  const above = zone.within(zone.workspace, target.base)
  if (!above) return scratchPlace(zone, target) ?? 'outside'
  const names = [...above, ...target.below]
  if (names.every((name) => EVERYTHING.test(name))) return 'workspace'
  const first = names.find((name) => name !== '**') ?? ''
  if (names.some((name) => zone.fold(name) === '.git') || (first.startsWith('.') && matchesWildcard(first, '.git')))
    return 'history'
  return first.startsWith(UNKNOWN) && !above.length ? 'unknown' : 'inside'
}
