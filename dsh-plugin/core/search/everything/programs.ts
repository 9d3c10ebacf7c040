// Finds es.exe and Everything itself.
import { statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join } from 'node:path'
import { expandHome, type Homes } from '../../paths/index.ts'
import { SearchFailure } from '../failure.ts'
import { pathFolders, type Machine } from './machine.ts'

const INSTALL_NAMES = ['Everything', 'Everything 1.5a']
const APP_NAMES = ['Everything.exe', 'Everything64.exe']

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    return false
  }
}

function usualFolders(machine: Machine, { home, dshHome }: Homes): string[] {
  const { ProgramFiles, 'ProgramFiles(x86)': programFiles32, LOCALAPPDATA } = machine.env
  const bases = machine.isWsl
    ? ['/mnt/c/Program Files', '/mnt/c/Program Files (x86)']
    : [ProgramFiles, programFiles32, LOCALAPPDATA]
  return [
    ...[dshHome, join(home, '.dsh')].map((folder) => join(folder, 'bin', 'everything')),
    ...bases.flatMap((base) => (base ? INSTALL_NAMES.map((name) => join(base, name)) : [])),
    ...pathFolders(machine),
  ]
}

/** Takes a path as people paste it: in quotes, with `%NAME%`, as the folder, or as Everything.exe beside es.exe. */
function checkGivenPath(given: string, machine: Machine, home: string): string {
  const unquoted = given.replace(/^["'“]|["'”]$/g, '').replace(/%([^%]+)%/g, (all, name) => machine.env[name] ?? all)
  const path = machine.fromWindows(expandHome(unquoted, home)) ?? expandHome(unquoted, home)
  const isApp = /^everything(64)?\.exe$/i.test(basename(path))
  const candidates = isApp ? [join(dirname(path), 'es.exe')] : [path, join(path, 'es.exe')]
  const found = candidates.filter(isAbsolute).find(isFile)
  if (!found) throw new SearchFailure(isApp ? 'es-is-everything' : 'es-path-wrong', path)
  return found
}

export function findEs(machine: Machine, homes: Homes, configured: string): string {
  const given = configured.trim() || machine.env.EVERYTHING_ES?.trim()
  if (given) return checkGivenPath(given, machine, homes.home)
  const found = usualFolders(machine, homes)
    .map((folder) => join(folder, 'es.exe'))
    .find(isFile)
  if (!found) throw new SearchFailure('es-not-found')
  return found
}

export const findApp = (machine: Machine, homes: Homes, esPath: string): string | undefined =>
  [dirname(esPath), ...usualFolders(machine, homes)]
    .flatMap((folder) => APP_NAMES.map((name) => join(folder, name)))
    .find(isFile)
