// DSH, the Node that it runs on, and the pnpm that it installs with.
import { closeSync, existsSync, openSync, readSync } from 'node:fs'
import { dirname, join } from 'node:path'
import satisfies from 'semver/functions/satisfies.js'
import { maskSecrets } from '../secrets/index.ts'
import { BridleError, t } from '../text/index.ts'
import {
  createFinder,
  describeSearch,
  programIn,
  type Examine,
  type Finder,
  type Program,
  type Search,
  type Setup,
  type Source,
} from './finder.ts'
import { splitPath } from './places.ts'
import { run, type Launch } from './run.ts'

export const NODE_RANGE = '^22.19.0 || >=24'
const DSH_RANGE = '>=0.1.0-rc.8'
/** Earlier ones ignore the settings that DSH writes for pnpm. */
const PNPM_RANGE = '>=10.5'
export const DEFAULT_PNPM = '10'
/** A cold start on Windows takes 20 s. */
const START_SECONDS = 60

export const fits = (version: string, range: string): boolean => satisfies(version, range, { includePrerelease: true })

export const isDesktopLauncher = (path: string): boolean =>
  /[\\/]resources[\\/]runtime[\\/]cli[\\/]bin[\\/]/i.test(path)

const gist = (output: string): string =>
  maskSecrets((/^.*Error\b.*/m.exec(output) ?? /.*/.exec(output)!)[0]).slice(0, 200)

function headOf(path: string): string {
  const head = Buffer.alloc(4096)
  try {
    const descriptor = openSync(path, 'r')
    readSync(descriptor, head)
    closeSync(descriptor)
  } catch {
    // Running it will give the reason.
  }
  return head.toString()
}

/** The Python wheel and the desktop app bring their own Node. */
export const bringsNode = (path: string): boolean =>
  isDesktopLauncher(path) || headOf(path).includes('deepseek_harness_runtime')

export const needsNode = (path: string): boolean =>
  !bringsNode(path) && /^#!.*\bnode\b|[\\/]node(\.exe)?"/.test(headOf(path))

/** The script behind an npm or pnpm shim. Starting it directly keeps our arguments away from cmd.exe. */
function shimScript(path: string): string | undefined {
  const script = /\.cmd$/i.test(path) && /"%(?:~dp0|dp0%)\\([^"]+\.[cm]?js)"\s+%\*/.exec(headOf(path))?.[1]
  return script && needsNode(path) && existsSync(join(dirname(path), script)) ? join(dirname(path), script) : undefined
}

export class Toolchain {
  readonly setup: Setup
  readonly #finder: Finder
  readonly #searches = new Map<string, Promise<Search>>()

  constructor(setup: Setup) {
    this.setup = setup
    this.#finder = createFinder(setup)
  }

  #once(key: string, search: () => Promise<Search>): Promise<Search> {
    if (!this.#searches.has(key)) this.#searches.set(key, search())
    return this.#searches.get(key)!
  }

  #versionIn(range: string, launchOf: (path: string) => Launch | Promise<Launch>): Examine {
    return async (path) => {
      const { ok, output } = await run(await launchOf(path), ['--version'], {
        seconds: START_SECONDS,
        signal: this.setup.signal,
      })
      const version = ok && /^v?(\d+\.\d+\.\d+\S*)\s*$/m.exec(output)?.[1]
      if (!version) return { reason: t('It did not give its version: {0}', gist(output)) }
      return fits(version, range)
        ? { version }
        : { reason: t('Its version is {0}, and {1} is needed.', version, range) }
    }
  }

  node(): Promise<Search> {
    const bare = (program: string): Launch => ({ program, args: [], env: this.#finder.environment([]) })
    return this.#once('node', () => this.#finder.find('node', this.#versionIn(NODE_RANGE, bare)))
  }

  /** `desktop` asks for the desktop app's launcher, and no other. */
  dsh(desktop = false): Promise<Search> {
    const examine: Examine = async (path) => {
      if (desktop && !isDesktopLauncher(path)) return { reason: t('It is not the desktop app’s launcher.') }
      const launch = await this.launch(path)
      const [verdict, help] = await Promise.all([
        this.#versionIn(DSH_RANGE, () => launch)(path),
        run(launch, ['--help'], { seconds: START_SECONDS, signal: this.setup.signal }),
      ])
      return help.ok && !help.output.includes('--profile') ? { reason: t('It is another program named dsh.') } : verdict
    }
    const only: Source[] | undefined = desktop ? ['setting', 'path', 'desktop'] : undefined
    return this.#once(`dsh ${desktop}`, () => this.#finder.find('dsh', examine, only))
  }

  pnpm(range = PNPM_RANGE): Promise<Search> {
    return this.#once(`pnpm ${range}`, () =>
      this.#finder.find(
        'pnpm',
        this.#versionIn(range, (path) => this.launch(path)),
      ),
    )
  }

  /** Finds wsl.exe only when its default distribution has DSH. */
  dshInWsl(): Promise<Search> {
    const script = 'test -d ~/.dsh/profiles || command -v dsh'
    const examine: Examine = async (path) => {
      const { ok, output } = await run(await this.launch(path), ['-e', 'sh', '-lc', script], {
        seconds: 20,
        signal: this.setup.signal,
      })
      return ok ? { version: '' } : { reason: output }
    }
    return this.#finder.find('wsl', examine, ['path'])
  }

  /** How to start a program so that it finds a Node that DSH accepts, and this pnpm. */
  async launch(path: string, pnpm?: Program): Promise<Launch> {
    const wantsNode = [path, pnpm?.path].some((program) => program && needsNode(program))
    const search = wantsNode ? await this.node() : undefined
    const node = search?.found?.path
    // An agent's commands inherit this PATH, so its order changes only when it must.
    const inOrder = !pnpm && search?.found?.source === 'path' && !search.rejected.length
    const folders = [inOrder ? undefined : node, pnpm?.path].flatMap((program) => (program ? dirname(program) : []))
    // Node's folder may hold another pnpm.
    if (node && pnpm && programIn(dirname(node), 'pnpm')) folders.reverse()
    const env = this.#finder.environment(folders, [dirname(path)])
    const script = shimScript(path)
    return script && node?.endsWith('.exe') ? { program: node, args: [script], env } : { program: path, args: [], env }
  }

  /** Has npx download pnpm into its cache, where later searches find it. */
  async fetchPnpm(version: string): Promise<void> {
    const search = await this.#finder.find(
      'npx',
      this.#versionIn('>=7', (path) => this.launch(path)),
    )
    if (!search.found) throw notFound('npx', search, t('Install Node.js, which includes it.'))
    const args = ['--yes', '--package', `pnpm@${version}`, '--', 'node', '-p', 'process.env.PATH']
    const { ok, output } = await run(await this.launch(search.found.path), args, {
      seconds: 300,
      signal: this.setup.signal,
    })
    if (!ok) throw new BridleError('npx-failed', `${t('npx could not supply pnpm.')}\n${output}`)
    const folders = output.split(/\r?\n/).flatMap((line) => splitPath(line, process.platform))
    this.#finder.addNpxFolders(folders.filter((folder) => folder.includes('_npx')))
    for (const key of this.#searches.keys()) if (key.startsWith('pnpm')) this.#searches.delete(key)
  }
}

const notFound = (name: string, search: Search, fix: string): BridleError =>
  new BridleError(`no-${name}`, [`${t('{0} was not found.', name)} ${fix}`, ...describeSearch(search)].join('\n'))

export const INSTALL_DSH = 'npm install -g @deepseek-ai/dsh'

export const dshFix = (): string =>
  t('Install it with "{0}", or name it in the setting bridle.dshPath (on the command line, --dsh).', INSTALL_DSH)

/** How to start DSH, or a refusal that says where we looked. */
export async function findDshLaunch(setup: Setup): Promise<Launch> {
  const tools = new Toolchain(setup)
  const search = await tools.dsh()
  if (!search.found) throw notFound('dsh', search, dshFix())
  return tools.launch(search.found.path)
}
