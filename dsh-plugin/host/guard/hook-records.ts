import type { Verdict } from '../../core/guard/index.ts'
import type { Session, ToolExecution } from '../dsh-api.ts'
import type { Feature } from '../feature.ts'

type Recorder = (exec: ToolExecution, verdict: Verdict, started: number) => void

/** Writes each verdict into the session log as a stock hook pair, which DSH accepts only inside an open turn. */
export function createRecorder(feature: Feature): Recorder {
  const openTurns = new WeakMap<Session, unknown>()
  feature.onSessionEvent((session, { type, data }) => {
    // The bundle can be switched on in the middle of a turn.
    if (type === 'turn/start' || type === 'step/start') openTurns.set(session, data.turn)
    else if (type === 'turn/end') openTurns.delete(session)
  })

  return (exec, { decision, rule, reason }, started) => {
    const session = exec.agent?.session
    const turn = session && openTurns.get(session)
    if (!session || turn === undefined) return
    const durationMs = Math.round((performance.now() - started) * 1000) / 1000
    const hook = { turn, point: 'PreToolUse', handlerId: `bridle:${rule ?? 'guard'}:${exec.callId}` }
    try {
      session.append('hook/invoked', { ...hook, dialect: 'claude-code', matcher: exec.name })
      session.append('hook/result', {
        ...hook,
        decision: decision === 'allow' ? 'pass' : decision,
        durationMs,
        ...(reason && { stderrSummary: reason }),
      })
    } catch (error) {
      feature.fail(error)
    }
  }
}
