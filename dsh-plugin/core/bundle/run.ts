import spawn from 'cross-spawn'
import { closeSync, mkdtempSync, openSync, readFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { AS_TREE, killTree } from '../processes/index.ts'
import { errorMessage, t } from '../text/index.ts'

/** How to start a program: `args` come before the caller's own. */
export interface Launch {
  program: string
  args: string[]
  env: NodeJS.ProcessEnv
}

export interface RunOptions {
  /** An empty folder by default: DSH, pnpm and cmd.exe all take files from the folder they start in. */
  cwd?: string
  seconds: number
  signal?: AbortSignal
}

export interface Outcome {
  ok: boolean
  output: string
}

/** Windows keeps a folder for as long as a program's own children sit in it, and that is no failure. */
export const removeScratch = (folder: string): Promise<void> =>
  rm(folder, { recursive: true, force: true }).catch(() => {})

/** Runs a program to its end. Cancelling ends its children too, and then throws. */
export async function run(launch: Launch, args: string[], { cwd, seconds, signal }: RunOptions): Promise<Outcome> {
  signal?.throwIfAborted()
  const scratch = mkdtempSync(join(tmpdir(), 'bridle-run-'))
  // Not a pipe: if we are killed, a closed pipe would stop pnpm halfway through a profile.
  const log = join(scratch, 'output')
  const descriptor = openSync(log, 'a')
  let trouble = ''
  try {
    const child = spawn(launch.program, [...launch.args, ...args], {
      cwd: cwd ?? scratch,
      env: launch.env,
      // Profiles that serve on standard input stop when it ends, so it stays open.
      stdio: ['pipe', descriptor, descriptor],
      ...AS_TREE,
    })
    const kill = (): void => killTree(child)
    const deadline = setTimeout(() => ((trouble = t('It gave no answer in {0} s.', seconds)), kill()), seconds * 1000)
    signal?.addEventListener('abort', kill)
    const code = await new Promise((resolve, reject) => child.on('exit', resolve).on('error', reject)).finally(() => {
      clearTimeout(deadline)
      signal?.removeEventListener('abort', kill)
      child.stdin?.destroy()
    })
    signal?.throwIfAborted()
    return { ok: code === 0, output: `${stripVTControlCharacters(readFileSync(log, 'utf8'))}\n${trouble}`.trim() }
  } catch (error) {
    signal?.throwIfAborted()
    return { ok: false, output: errorMessage(error) }
  } finally {
    closeSync(descriptor)
    await removeScratch(scratch)
  }
}
