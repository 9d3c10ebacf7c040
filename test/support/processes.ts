import spawn from 'cross-spawn'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'

export async function waitFor<T>(what: string, check: () => T | Promise<T>, timeout = 90_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(50)) {
    const value = await check()
    if (value) return value
  }
  throw new Error(`Timed out waiting for ${what}`)
}

/** Starts a program in its own process group, so that stopping it ends its children and nothing else. */
export function startProcess(program: string, args: string[], options: { cwd: string; env: NodeJS.ProcessEnv }) {
  const grouped = process.platform !== 'win32'
  const child = spawn(program, args, { ...options, detached: grouped, stdio: ['ignore', 'pipe', 'pipe'] })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', (text) => (output += text))
  const signal = (name: NodeJS.Signals) => {
    try {
      process.kill(grouped ? -child.pid! : child.pid!, name)
    } catch {
      // It has already ended.
    }
  }
  const killGroup = () => signal('SIGKILL')
  process.once('exit', killGroup)
  const exited = once(child, 'exit').then(([code]) => code as number | null)
  const closed = once(child, 'close').finally(() => process.off('exit', killGroup))

  return {
    child,
    output: () => output,
    finished: async () => (await closed, { code: await exited, output }),
    printed: (pattern: RegExp) =>
      waitFor(`${program} to print ${pattern}`, () => {
        if (child.exitCode !== null) throw new Error(`${program} ended early:\n${output}`)
        return pattern.exec(output)
      }),
    async stop() {
      signal('SIGTERM')
      const impatient = setTimeout(killGroup, 10_000)
      const code = await exited
      clearTimeout(impatient)
      killGroup()
      return code
    },
  }
}
