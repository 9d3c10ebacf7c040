import type { Settings } from '../core/config/index.ts'
import { importSettings, nextMessage, resolveImports } from '../core/imports/index.ts'
import { currentDirectory, isCompactionSummary, isFromPlugin, messageText } from './compat.ts'
import type { Message, Session } from './dsh-api.ts'
import type { Feature } from './feature.ts'

type Occasion = Settings['imports']['injectOn'][number]

/** The messages of an active history that bear on imports. */
interface History {
  ours: Message[]
  fromLoader: Message[]
  summaryId?: string
  answered: boolean
}

/** A session as it was when its imports were last looked at. */
interface Seen {
  ours: number
  answered: boolean
  loaderId?: string
  summaryId?: string
  /** False once `injectOn` has left the session without imports. */
  served: boolean
}

function survey(messages: Message[], source: string): History {
  const history: History = { ours: [], fromLoader: [], answered: false }
  for (const message of messages) {
    if (message.role === 'assistant') history.answered = true
    else if (message.source?.kind === 'agent-instructions') history.fromLoader.push(message)
    else if (message.source?.kind === 'tool') continue
    else if (isFromPlugin(message, source)) history.ours.push(message)
    else if (isCompactionSummary(message)) history.summaryId = message.id
  }
  return history
}

function loadedFiles(fromLoader: Message[]): string[] {
  const paths = new Set<string>()
  for (const { source } of fromLoader)
    for (const { action, path } of (source!.changes ?? []) as { action: string; path: string }[])
      if (action === 'remove') paths.delete(path)
      else paths.add(path)
  return [...paths]
}

/** What has just happened to a session. DSH announces only a start and a resume, and not in every version. */
function occasionsOf({ ours, summaryId, answered }: History, seen: Seen | undefined, turn: number): Occasion[] {
  const compacted: Occasion[] = summaryId && summaryId !== seen?.summaryId ? ['compact'] : []
  if (!seen) return answered || summaryId || turn > 1 ? ['resume', ...compacted] : ['startup']
  const emptied = !answered && !summaryId && (seen.answered || ours.length < seen.ours)
  return emptied ? ['clear'] : compacted
}

export function start(feature: Feature): void {
  const sessions = new WeakMap<Session, Seen>()

  feature.onStep(({ agent: { session }, turn, step }, batch) => {
    // An empty first step is a turn with nothing to do, which a message of ours would turn into a request.
    if (step === 1 && !batch.length) return []
    const history = survey(session.deriveMessages().concat(batch), feature.source)
    const seen = sessions.get(session)
    const occasions = occasionsOf(history, seen, turn)
    const loaderId = history.fromLoader.at(-1)?.id
    const recheck = occasions.length > 0 || step === 1 || batch.some(({ source }) => source?.kind === 'user')
    const cwd = (recheck || loaderId !== seen?.loaderId) && currentDirectory(feature.ctx, session)
    if (!cwd) return []

    let served = seen?.served ?? false
    if (occasions.length) {
      const { injectOn } = importSettings(feature.homes, cwd)
      const intact = history.ours.length > 0 && history.ours.length >= (seen?.ours ?? 0)
      served = intact || occasions.some((occasion) => injectOn.includes(occasion))
    }
    const resolution = served && resolveImports(feature.homes, cwd, { loadedByDsh: loadedFiles(history.fromLoader) })
    const added = resolution ? [nextMessage(resolution, history.ours.map(messageText), recheck)].filter(Boolean) : []
    const { answered, summaryId } = history
    sessions.set(session, { ours: history.ours.length + added.length, answered, loaderId, summaryId, served })
    return added
  })
}
