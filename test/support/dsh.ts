import { randomUUID } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { decompress } from 'fzstd'
import { hostPath, VENV_BIN } from '../../scripts/install-hosts.ts'
import { repoPath, run } from '../../scripts/repo.ts'
import { connectWeb } from './dsh-web.ts'
import { startModel } from './model.ts'
import { startProcess } from './processes.ts'
import { createScratch, type Files, type Scratch } from './scratch.ts'

export interface Host {
  name: '0.1' | '0.2'
  program: string
  /** The environment in which the model calls tools from `run_code`. */
  codeMode: NodeJS.ProcessEnv
}

export const DSH_01: Host = {
  name: '0.1',
  program: hostPath('dsh-0.1', 'node_modules/.bin/dsh'),
  codeMode: { DSH_TOOLS_MODE: 'code' },
}
export const DSH_02: Host = {
  name: '0.2',
  program: hostPath('dsh-0.2', VENV_BIN, 'dsh'),
  // Its sandbox hides /tmp, so from a checkout there it could not start itself to run the code.
  codeMode: { DSH_TOOLS_MODE: 'ptc', DSH_PERMISSION_MODE: 'danger-full-access' },
}
/** The set-up has already said so, or failed under CI, when 0.2 is absent. */
export const HOSTS: Host[] = existsSync(dirname(DSH_02.program)) ? [DSH_01, DSH_02] : [DSH_01]

export type Dsh = Awaited<ReturnType<typeof startDsh>>

export interface DshOptions {
  files?: Files
  /** The profiles that get the bundle. */
  profiles?: string[]
  /** Share the folders of another host. */
  scratch?: Scratch
}

export interface RunOptions {
  /** Patch rows laid over the profile. */
  patch?: object[]
  env?: NodeJS.ProcessEnv
  cwd?: string
}

/** A real DSH in a scratch home, talking to a scripted model. */
export async function startDsh(
  host: Host,
  { files, profiles = ['headless'], scratch = createScratch(files) }: DshOptions = {},
) {
  const model = await startModel()
  // The 0.1 host's folder also supplies pnpm and a Node that DSH accepts.
  const PATH = [dirname(host.program), dirname(DSH_01.program), process.env.PATH].join(delimiter)
  const env = Object.assign(scratch.env, { PATH, DEEPSEEK_BASE_URL: model.url })
  const ownEnv = { ...env }
  const started: ReturnType<typeof startProcess>[] = []

  function launch(profile: string, args: string[], { patch, env: more, cwd = scratch.project }: RunOptions = {}) {
    const patchFile = join(scratch.root, `${randomUUID()}.yml`)
    if (patch) writeFileSync(patchFile, JSON.stringify(patch))
    const all = ['--profile', profile, ...(patch ? ['--patch', patchFile] : []), ...args]
    started.push(startProcess(host.program, all, { cwd, env: { ...ownEnv, ...more } }))
    return started.at(-1)!
  }

  function logFiles(): string[] {
    const root = join(scratch.dshHome, 'sessions')
    const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : []
    return names
      .filter((name) => name.endsWith('.jsonl.zstd'))
      .sort()
      .map((name) => join(root, name))
  }

  /** A session's rows, read without the product's own reader. */
  function events(sessionId: string) {
    const file = logFiles().findLast((path) => path.includes(sessionId))
    const lines = file
      ? Buffer.from(decompress(readFileSync(file)))
          .toString()
          .split('\n')
      : []
    return lines.filter(Boolean).map((line) => JSON.parse(line))
  }

  const plugin = (profile: string, ...args: string[]) =>
    run(host.program, ['plugin', '--profile', profile, ...args], scratch.project, ownEnv)
  for (const profile of profiles) plugin(profile, 'add', repoPath('dist/dsh-bridle.tgz'))

  return {
    host,
    scratch,
    model,
    launch,
    plugin,
    logFiles,
    events,
    /** One headless turn. It throws unless DSH exits with 0. */
    async headless(task: string, options?: RunOptions): Promise<string> {
      const { code, output } = await launch('headless', [task], options).finished()
      if (code !== 0) throw new Error(`dsh exited with ${code}:\n${output}`)
      return output
    },
    /** The web profile, for many turns, resume, fork and approvals. */
    web: (options?: RunOptions) =>
      connectWeb(launch('web', ['--port', '0', '--no-open'], options), host.name, scratch.project, events),
    async stop() {
      await Promise.all(started.map((child) => child.stop()))
      model.stop()
      scratch.remove()
    },
  }
}
