import lockfile from 'proper-lockfile'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorCode } from '../text/index.ts'

export interface Waiting {
  signal?: AbortSignal
  onWait?: () => void
}

/** Runs `work` while no other Bridle process holds `path`. A killed holder's lock lapses after ten seconds. */
export async function withLock<T>(
  path: string,
  work: () => T | Promise<T>,
  { signal, onWait }: Waiting = {},
): Promise<T> {
  for (let tries = 0; ; tries++) {
    // The default reaction to a lost lock is an uncaught throw.
    const release = await lockfile.lock(path, { realpath: false, onCompromised() {} }).catch((error) => {
      if (errorCode(error) !== 'ELOCKED') throw error
    })
    if (release) {
      try {
        return await work()
      } finally {
        await release().catch(() => {})
      }
    }
    if (tries === 0) onWait?.()
    await sleep(50)
    signal?.throwIfAborted()
  }
}

export const isLocked = (path: string): boolean => lockfile.checkSync(path, { realpath: false })
