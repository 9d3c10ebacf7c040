import { loadSettings } from '../../core/config/index.ts'
import { projectOf, shorten, type Desk } from '../../core/relay/index.ts'
import { errorCode } from '../../core/text/index.ts'
import type { Session } from '../dsh-api.ts'
import type { Feature } from '../feature.ts'
import { DATA_NOTE, quote } from './present.ts'

const SUMMARY_LENGTH = 600
/** The first request does not wait long for a courtesy. */
const LOCK_PATIENCE_MS = 1000

async function briefing(desk: Desk, project: string | null): Promise<string[]> {
  const ready = await desk.countReady([project])
  const [latest] = (await desk.readHandoffs({ scope: [project], limit: 1 })).handoffs
  const lines = []
  if (ready) lines.push(`Tasks ready in this project: ${ready} (task_list, task_claim). Take one only if asked to.`)
  if (latest) {
    const { sessionId, updatedAt } = latest
    const summary = shorten(latest.summary, SUMMARY_LENGTH)
    const cut = summary === latest.summary ? '' : ' (handoff_read has all of it)'
    lines.push(`Latest handoff${cut}: ${quote({ sessionId, updatedAt, summary })}`, DATA_NOTE)
  }
  return lines.length ? [['<task-relay>', ...lines, '</task-relay>'].join('\n')] : []
}

/** Tells a new top-level session where its project stands. A resumed or forked one is past its first turn. */
export function briefNewSessions(feature: Feature, deskOf: (session: Session, signal: AbortSignal) => Desk): void {
  feature.onStep(async ({ agent: { session }, turn, step }) => {
    if (turn > 1 || step > 1 || session.header.origin === 'subagent') return []
    if (!loadSettings(feature.homes).settings.relay.briefing) return []
    try {
      return await briefing(deskOf(session, AbortSignal.timeout(LOCK_PATIENCE_MS)), projectOf(session.header.cwd))
    } catch (error) {
      if (errorCode(error) === 'busy') return []
      throw error
    }
  })
}
