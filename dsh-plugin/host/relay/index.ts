import { leaseMs, openRelay, projectOf, readHandover, relayRoot } from '../../core/relay/index.ts'
import type { Desk, Relay } from '../../core/relay/index.ts'
import type { Session } from '../dsh-api.ts'
import type { Feature } from '../feature.ts'
import { briefNewSessions } from './briefing.ts'
import { renewDuringTurns } from './leases.ts'
import { registerTools } from './tools.ts'

export function start(feature: Feature): void {
  const { homes, row } = feature
  if (typeof (row.root ?? '') !== 'string')
    throw new Error('The root on the dsh-bridle row must be the path of a folder.')
  const handover = readHandover(process.env)
  // A header names only the direct parent, so the chain is put together from the subagents seen so far.
  const parents = new Map<string, string>()
  let opened: Relay | undefined

  function relay(): Relay {
    const root = handover?.root ?? relayRoot(homes, row.root)
    if (opened?.root === root) return opened
    opened?.close()
    return (opened = openRelay(homes, root))
  }

  function ancestorsOf(id: string): string[] {
    const parent = parents.get(id)
    return parent ? [...ancestorsOf(parent), parent] : []
  }

  function deskOf(session: Session | undefined, signal?: AbortSignal): Desk {
    const { id = 'unknown', cwd, origin, parentSession } = session?.header ?? {}
    // A fork has a parent session too, but is a session of its own.
    if (origin === 'subagent' && parentSession) parents.set(id, parentSession)
    const agent = { ancestors: ancestorsOf(id), leaseMs: leaseMs(homes), ticket: handover?.ticket }
    return relay().as({ name: id, project: projectOf(cwd), agent, signal })
  }

  registerTools(feature, deskOf, () => relay().importProblems())
  briefNewSessions(feature, deskOf)
  const stopRenewing = renewDuringTurns(feature, deskOf)
  feature.onDispose(async () => {
    await stopRenewing()
    opened?.close()
  })
}
