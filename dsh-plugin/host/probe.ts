// A plugin of its own, which only a checking boot loads. It ends DSH once DSH has started, so the exit code
// says whether the profile boots, and no process is left behind even if the installer is killed.
import { CHECK_EVENT } from '../core/status/index.ts'
import type { Context } from './dsh-api.ts'

export const name = 'dsh-bridle-probe'

/** Time for DSH to find that another plugin failed, and for a feature's first background work to fail. */
const GRACE_MS = 150

export function apply(ctx: Context & { parallel(event: string): Promise<void> }): void {
  // Another plugin may start an agent by itself, and a check must not reach a model.
  ctx.on('agent/pre-step', async () => ({ kind: 'reject' }), { prepend: true })
  let disposed = false
  ctx.effect(() => () => void (disposed = true))

  async function checkAndExit(): Promise<void> {
    await ctx.get<{ await(): Promise<void> }>('loader')?.await()
    await ctx.parallel(CHECK_EVENT).catch((error) => console.error(error))
    await new Promise((resolve) => setTimeout(resolve, GRACE_MS))
    if (!disposed) process.emit('SIGTERM', 'SIGTERM')
  }
  // A failed start is DSH's to report.
  checkAndExit().catch(() => {})
}
