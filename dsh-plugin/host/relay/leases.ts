import { leaseMs, type Desk } from '../../core/relay/index.ts'
import type { Session } from '../dsh-api.ts'
import type { Feature } from '../feature.ts'

const LONGEST_INTERVAL_MS = 60_000
const LOCK_PATIENCE_MS = 3000

/**
 * Keeps a session's claims alive from the start of each turn to its end, however long a tool or an
 * approval takes. Returns the function that stops it.
 */
export function renewDuringTurns(
  feature: Feature,
  deskOf: (session: Session, signal: AbortSignal) => Desk,
): () => Promise<unknown> {
  const timers = new Map<string, NodeJS.Timeout>()
  const running = new Set<Promise<void>>()

  function renew(session: Session): void {
    // A missed renewal is made up for by the next, and the tools report a queue that cannot be used.
    const renewal = (async () => deskOf(session, AbortSignal.timeout(LOCK_PATIENCE_MS)).renew())()
      .catch(() => {})
      .finally(() => running.delete(renewal))
    running.add(renewal)
  }

  function stop(id: string): void {
    clearInterval(timers.get(id))
    timers.delete(id)
  }

  feature.onSessionEvent((session, { type }) => {
    if (type !== 'turn/start' && type !== 'turn/end') return
    stop(session.header.id)
    renew(session)
    if (type === 'turn/end') return
    const interval = Math.min(leaseMs(feature.homes) / 5, LONGEST_INTERVAL_MS)
    timers.set(session.header.id, setInterval(renew, interval, session).unref())
  })

  return () => {
    for (const id of timers.keys()) stop(id)
    return Promise.all(running)
  }
}
