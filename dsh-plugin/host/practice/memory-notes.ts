import { appendMemoryNote, type NotedSession } from '../../core/practice/index.ts'
import type { Feature } from '../feature.ts'
import { guarded, practiceSettings } from './support.ts'

export function startMemoryNotes(feature: Feature): void {
  /** The sessions that have worked in this process and not yet ended. */
  const open = new Map<string, NotedSession>()

  function note(kind: 'compaction' | 'sessions', session: NotedSession): void {
    guarded(feature, () => {
      if (practiceSettings(feature, session.cwd).memoryNotes) appendMemoryNote(feature.homes, kind, session)
    })
  }

  function end(session: NotedSession): void {
    if (open.delete(session.id)) note('sessions', session)
  }

  feature.onSessionEvent(({ header }, { type, data }) => {
    if (type === 'turn/start') open.set(header.id, header)
    else if (type === 'compaction/end' && !data.error) note('compaction', header)
  })
  // DSH announces only a subagent's end. The other sessions end with the process.
  feature.ctx.on('agent/disposed', ({ agent }) => end(agent.session.header))
  feature.onDispose(() => open.forEach(end))
}
