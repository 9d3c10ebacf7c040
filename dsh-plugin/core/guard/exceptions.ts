import type { Settings } from '../config/index.ts'
import { expandHome } from '../paths/index.ts'
import { findSecrets } from '../secrets/index.ts'
import { isKnown, matchesPath, type Command } from '../shell/index.ts'
import type { Finding } from './finding.ts'
import type { Zone } from './zone.ts'

export type Exception = Settings['guard']['exceptions'][number]

/** A command by its expanded words; failing that, as it was typed. */
function spelling({ program, args, source }: Command): string {
  const words = [program, ...args].join(' ')
  return (program && isKnown(words) ? words : source).replace(/\s+/g, ' ')
}

function fitsCommand(wanted: string, command: Command): boolean {
  const text = wanted.replace(/\s+/g, ' ')
  return [spelling(command), command.source.replace(/\s+/g, ' ')].some((actual) =>
    text.endsWith(' *') ? `${actual} `.startsWith(text.slice(0, -1)) : actual === text,
  )
}

function fitsPath(zone: Zone, wanted: string, path: string): boolean {
  const pattern = zone.paths.resolve(zone.project, expandHome(wanted, zone.homes.home))
  return [pattern, zone.disk.realPath(pattern)].some((form) => matchesPath(zone.fold(form), zone.fold(path)))
}

/** An exception covers one finding, never the rest of the call. */
export const covers = (zone: Zone, { command, path }: Exception, finding: Finding): boolean =>
  (command === undefined || (finding.command !== undefined && fitsCommand(command, finding.command))) &&
  (path === undefined || (finding.path !== undefined && fitsPath(zone, path, finding.path)))

/** The narrowest exception that covers a finding. There is none that would have to spell out a secret. */
export function exceptionFor(zone: Zone, rule: string, { command, path }: Finding): Exception | undefined {
  const text = command?.program ? spelling(command) : undefined
  // A closing `*` would widen it to any words.
  if (text?.endsWith(' *')) return
  const usable = text !== undefined && isKnown(text) && !findSecrets(text).length
  const place = path !== undefined && isKnown(path) ? zone.within(zone.project, path)?.join('/') || path : undefined
  if (usable || place) return { rule, ...(usable && { command: text }), ...(place && { path: place }) }
}
