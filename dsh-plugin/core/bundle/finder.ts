import { statSync } from 'node:fs'
import { delimiter, dirname, isAbsolute, join } from 'node:path'
import { expandHome, isInside, realPath, type Homes } from '../paths/index.ts'
import { t } from '../text/index.ts'
import { knownFolders, splitPath, variable, type Machine } from './places.ts'
import { run } from './run.ts'

/** What a face knows of its surroundings. */
export interface Setup {
  homes: Homes
  env: NodeJS.ProcessEnv
  /** Programs that the user named. */
  paths?: { dsh?: string; pnpm?: string }
  /** Folders from which nothing may run. */
  untrusted?: string[]
  signal?: AbortSignal
}

export type Source = 'setting' | 'path' | 'managers' | 'npx' | 'desktop' | 'shell'

export interface Program {
  path: string
  version: string
  source: Source
}

export interface Search {
  found?: Program
  looked: { source: Source; places: string[] }[]
  rejected: { path: string; source: Source; reason: string }[]
}

/** Runs a candidate, and gives its version or the reason that it will not do. */
export type Examine = (path: string) => Promise<{ version: string } | { reason: string }>

export type Finder = ReturnType<typeof createFinder>

const ORDER: Source[] = ['setting', 'path', 'managers', 'npx', 'desktop', 'shell']
const ON_WINDOWS = process.platform === 'win32'

const sourceLabel = (source: Source): string =>
  ({
    setting: t('the setting'),
    path: 'PATH',
    managers: t('package managers’ folders'),
    npx: t('the npx cache'),
    desktop: t('the desktop app'),
    shell: t('the login shell'),
  })[source]

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** On Windows, npm puts a shell script without an extension beside each shim; it cannot run there. */
const runnable = (path: string): string | undefined =>
  (ON_WINDOWS && !/\.(exe|cmd|bat)$/i.test(path) ? ['.exe', '.cmd', '.bat'] : [''])
    .map((extension) => path.replace(/\.ps1$/i, '') + extension)
    .find(isFile)

export const programIn = (folder: string, name: string): string | undefined => runnable(join(folder, name))

export const isUntrusted = ({ untrusted = [] }: Setup, path: string): boolean =>
  untrusted.some((folder) => isInside(path, folder) || isInside(realPath(path), realPath(folder)))

export function createFinder(setup: Setup): {
  find(name: string, examine: Examine, only?: Source[]): Promise<Search>
  environment(first: string[], last?: string[]): NodeJS.ProcessEnv
  addNpxFolders(folders: string[]): void
} {
  const machine: Machine = { home: setup.homes.home, platform: process.platform, env: setup.env }
  // A relative entry means whatever folder a program happens to start in.
  const safe = (folders: string[]): string[] =>
    folders.filter((folder) => isAbsolute(folder) && !isUntrusted(setup, folder))
  const onPath = safe(splitPath(variable(machine, 'PATH') ?? '', process.platform))
  const system = ON_WINDOWS
    ? [join(variable(machine, 'SystemRoot') ?? 'C:\\Windows', 'System32')]
    : ['/usr/bin', '/bin']
  const npxFolders: string[] = []
  let shellFolders: Promise<string[]> | undefined

  function environment(first: string[], last: string[] = []): NodeJS.ProcessEnv {
    // The editor sets ELECTRON_RUN_AS_NODE for itself.
    const kept = Object.entries(setup.env).filter(([name]) => !/^(PATH|ELECTRON_RUN_AS_NODE)$/i.test(name))
    const PATH = [...new Set([...first, ...onPath, ...last, ...system])].join(delimiter)
    return { ...Object.fromEntries(kept), PATH, DSH_HOME: setup.homes.dshHome }
  }

  async function askLoginShell(): Promise<string[]> {
    const program = setup.env.SHELL ?? '/bin/sh'
    // The shell runs the start-up files of the home folder.
    if (ON_WINDOWS || safe([program, setup.homes.home]).length < 2) return []
    const shell = { program, args: ['-i', '-l', '-c'], env: environment([]) }
    const { output } = await run(shell, ['echo; /usr/bin/env; exit'], { seconds: 10, signal: setup.signal })
    return splitPath(/^PATH=(.*)$/m.exec(output)?.[1] ?? '', process.platform)
  }

  async function placesOf(source: Source, name: string): Promise<string[]> {
    if (source === 'path') return onPath
    if (source === 'shell') return safe(await (shellFolders ??= askLoginShell()))
    if (source !== 'setting') return safe([...(source === 'npx' ? npxFolders : []), ...knownFolders(machine, source)])
    const { dsh, pnpm } = setup.paths ?? {}
    // Explorer's "Copy as path" adds quotes.
    const clean = (path = ''): string => expandHome(path.trim().replace(/^"(.*)"$/, '$1'), setup.homes.home)
    const named = clean({ dsh, pnpm }[name])
    // The Node, npx and pnpm that go with a named dsh are usually beside it.
    return named ? [named] : name === 'dsh' ? [] : safe([dirname(clean(dsh))])
  }

  async function find(name: string, examine: Examine, only = ORDER): Promise<Search> {
    const search: Search = { looked: [], rejected: [] }
    const tried = new Set<string>()
    for (const source of only) {
      const places = await placesOf(source, name)
      search.looked.push({ source, places })
      const named = source === 'setting' && Boolean(setup.paths?.[name as 'dsh']?.trim())
      for (const place of places) {
        const path = isAbsolute(place) ? ((named ? runnable(place) : undefined) ?? programIn(place, name)) : undefined
        if (!path && named)
          search.rejected.push({ path: place, source, reason: t('There is no program at this full path.') })
        if (!path || tried.has(realPath(path))) continue
        tried.add(realPath(path))
        const verdict = isUntrusted(setup, path)
          ? { reason: t('It lies in a workspace that is not trusted.') }
          : await examine(path)
        if ('version' in verdict) return { ...search, found: { path, source, version: verdict.version } }
        search.rejected.push({ path, source, reason: verdict.reason })
      }
    }
    return search
  }

  return { find, environment, addNpxFolders: (folders) => void npxFolders.push(...folders) }
}

const turnedDown = ({ rejected }: Search): string[] =>
  rejected.map(({ path, reason }) => t('Turned down {0}: {1}', path, reason))

/** What a search found, and then what it passed over on the way. */
export function describeProgram(search: Search): string[] {
  const { version, path, source } = search.found!
  return [t('{0} at {1} (from {2})', version, path, sourceLabel(source)), ...turnedDown(search)]
}

/** What we turned down and where we looked, a line each. */
export const describeSearch = (search: Search): string[] => [
  ...turnedDown(search),
  ...search.looked.map(({ source, places }) =>
    t('Looked in {0}: {1}', sourceLabel(source), places.join(', ') || t('nothing there')),
  ),
]
