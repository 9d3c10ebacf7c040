import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { AS_TREE, killTree } from '../processes/index.ts'
import { BridleError, formatBytes, t } from '../text/index.ts'

export interface HookRun {
  /** Null when the hook was ended. */
  exitCode: number | null
  timedOut: boolean
  durationMs: number
  stdout: string
  stderr: string
}

const MAX_OUTPUT_BYTES = 16 * 1024 ** 2
const DRAIN_MS = 1000

/** Runs a hook in the current folder. Its children end with it on a timeout, and when this process exits. */
export async function runHook(
  hook: string,
  input: string,
  env: NodeJS.ProcessEnv,
  timeoutMs: number,
): Promise<HookRun> {
  const started = performance.now()
  // PowerShell would turn exit code 2 into 1, so Windows gets cmd.
  const child = spawn(hook, { ...AS_TREE, env, shell: process.platform === 'win32' || 'bash' })
  const kill = (): void => killTree(child)
  process.once('exit', kill)
  let timedOut = false
  const deadline = setTimeout(() => ((timedOut = true), kill()), timeoutMs)

  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] }
  let bytes = 0
  for (const name of ['stdout', 'stderr'] as const)
    child[name].on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) > MAX_OUTPUT_BYTES) kill()
      else output[name].push(chunk)
    })
  // A hook need not read its input.
  child.stdin.on('error', () => {}).end(input)

  const closed = new Promise((resolve) => child.on('close', resolve))
  await once(child, 'exit').finally(() => (clearTimeout(deadline), process.off('exit', kill)))
  const durationMs = performance.now() - started
  // As in DSH, the exit code stands even if a background job keeps the pipes open.
  const drain = setTimeout(() => (child.stdout.destroy(), child.stderr.destroy()), DRAIN_MS)
  await closed
  clearTimeout(drain)

  if (bytes > MAX_OUTPUT_BYTES)
    throw new BridleError('too-large', t('The hook printed more than {0}.', formatBytes(MAX_OUTPUT_BYTES)))
  const [stdout, stderr] = [Buffer.concat(output.stdout).toString(), Buffer.concat(output.stderr).toString()]
  return { exitCode: timedOut ? null : child.exitCode, timedOut, durationMs, stdout, stderr }
}
