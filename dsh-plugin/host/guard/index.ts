// The gate. A call is judged once, in the outermost listener; the final guard repeats that verdict.
import { SCHEMA, userSettingsFile } from '../../core/config/index.ts'
import {
  isGated,
  judgeActivity,
  judgeAtOnce,
  takeAllowance,
  UNREADABLE,
  unreadable,
  type Verdict,
} from '../../core/guard/index.ts'
import type { ToolExecution } from '../dsh-api.ts'
import type { Feature } from '../feature.ts'
import { activityOf, rememberShell } from './calls.ts'
import { createRecorder } from './hook-records.ts'

const refusal = ({ rule, reason }: Verdict): string => `Bridle (${rule}): ${reason}`

/** DSH tells the model only that a call was not approved, even where nobody could be asked. */
function explainRefusal(feature: Feature, verdict: Verdict): string {
  const mode = `${verdict.rule}` in SCHEMA.guard.rules ? ` or \`guard.rules.${verdict.rule}: off\`` : ''
  const setting =
    verdict.rule === UNREADABLE
      ? ''
      : `, or for good with an entry in guard.exceptions${mode} in ${userSettingsFile(feature.homes)}`
  return [
    `That call did not run. ${refusal(verdict)}`,
    'Either the user declined, or nobody can be asked here (a headless run, a subagent, or full access). Do not work around it; tell the user.',
    `They can allow it once from the hook log in their editor${setting}.`,
  ].join('\n')
}

export function start(feature: Feature): void {
  const { ctx, homes } = feature
  const record = createRecorder(feature)
  const verdicts = new WeakMap<ToolExecution, Verdict>()
  const asked = new WeakSet<ToolExecution>()
  const admitted = new WeakSet<ToolExecution>()

  function settle(exec: ToolExecution, judged: Verdict, started: number): Verdict {
    const call = { tool: exec.name, arguments: exec.arguments }
    const isAllowed = judged.rule !== null && takeAllowance(homes, call, exec.agent?.session.header.cwd ?? homes.home)
    const verdict: Verdict = isAllowed
      ? { ...judged, decision: 'allow', rule: null, reason: `The user allowed this call once, despite ${judged.rule}.` }
      : judged
    verdicts.set(exec, verdict)
    record(exec, verdict, started)
    return verdict
  }

  async function judge(exec: ToolExecution): Promise<Verdict> {
    const started = performance.now()
    try {
      return settle(exec, await judgeActivity(activityOf(feature, exec)), started)
    } catch (error) {
      feature.fail(error)
      return settle(exec, unreadable(error), started)
    }
  }

  /** Another plugin answered for this call before our listener saw it. */
  function judgeLate(exec: ToolExecution): Verdict {
    const started = performance.now()
    try {
      return settle(exec, judgeAtOnce(activityOf(feature, exec)), started)
    } catch (error) {
      feature.fail(error)
      return settle(exec, { ...unreadable(error), decision: 'deny' }, started)
    }
  }

  ctx.on(
    'tools/pre-execute',
    async (exec, next) => {
      if (!isGated(exec.name)) return next()
      const verdict = await judge(exec)
      if (verdict.decision === 'deny') return { kind: 'deny', reason: refusal(verdict) }
      const others = await next()
      if (verdict.decision === 'allow' || others.kind === 'deny') return others
      asked.add(exec)
      return {
        kind: 'ask',
        reason: [refusal(verdict), others.kind === 'ask' && others.reason].filter(Boolean).join('\n'),
      }
    },
    { prepend: true },
  )

  // DSH comes here only once every listener, and the user, has let the call by.
  ctx.tools.guard((exec) => {
    const verdict = isGated(exec.name) ? (verdicts.get(exec) ?? judgeLate(exec)) : undefined
    if (verdict?.decision === 'deny') return refusal(verdict)
    admitted.add(exec)
  })

  feature.afterTool((exec, result, session) => {
    const verdict = verdicts.get(exec)
    if (admitted.has(exec)) rememberShell(feature, exec, result, session)
    else if (verdict && asked.has(exec)) return [explainRefusal(feature, verdict)]
    return []
  })
}
