import { judgeCall } from '../core/guard/index.ts'
import type { Session } from './dsh-api.ts'
import type { Feature } from './feature.ts'

export function start(feature: Feature): void {
  const openTurns = new WeakMap<Session, unknown>()
  feature.onSessionEvent((session, { type, data }) => {
    if (type === 'turn/start') openTurns.set(session, data.turn)
    else if (type === 'turn/end') openTurns.delete(session)
  })
  feature.ctx.on(
    'tools/pre-execute',
    async (exec, next) => {
      const session = exec.agent?.session
      if (!session?.header.cwd) return next()
      const started = performance.now()
      const { decision, rule, reason } = await judgeCall(
        { tool: exec.name, arguments: exec.arguments },
        { homes: feature.homes, workspace: session.header.cwd },
      )
      const turn = openTurns.get(session)
      if (turn !== undefined) {
        const hook = { turn, point: 'PreToolUse', handlerId: `bridle:${rule ?? 'guard'}:${exec.callId}` }
        session.append('hook/invoked', { ...hook, dialect: 'claude-code' })
        session.append('hook/result', {
          ...hook,
          decision: rule ? decision : 'pass',
          durationMs: performance.now() - started,
          ...(reason && { stderrSummary: reason }),
        })
      }
      return decision === 'allow' ? next() : { kind: decision, reason: reason ?? '' }
    },
    { prepend: true },
  )
}
