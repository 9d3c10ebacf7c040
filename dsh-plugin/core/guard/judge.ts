import { listChanges, listTracked, literalPath } from '../git/index.ts'
import { maskSecrets } from '../secrets/index.ts'
import { errorMessage } from '../text/index.ts'
import { readCall, type Activity, type ToolCall } from './activity.ts'
import { exceptionFor, type Exception } from './exceptions.ts'
import { quoted } from './finding.ts'
import { raiseObjections, UNREADABLE, unreadableReason, type Objection } from './objections.ts'
import type { GuardContext, Zone } from './zone.ts'

export interface Verdict {
  decision: 'allow' | 'ask' | 'deny'
  rule: string | null
  /** Written for the model, and free of secrets. */
  reason: string | null
  /** The verdict rests on files or git state, which may since have changed. */
  dependsOnFiles: boolean
}

type Upheld = Objection & { reason: string }

// Each takes a few milliseconds, and a loop can raise thousands.
const MAX_GIT_CHECKS = 200

/** A committed script has been seen by people; the guard speaks only of what the agent wrote. */
async function isCommitted({ disk, paths }: Zone, script: string): Promise<boolean> {
  const path = disk.realPath(script)
  const folder = paths.dirname(path)
  const pathspecs = [literalPath(paths.basename(path))]
  return (await listTracked(folder, pathspecs)).length > 0 && !(await listChanges(folder, pathspecs)).length
}

const failure = (error: unknown): Upheld => ({
  rule: UNREADABLE,
  decision: 'ask',
  reason: unreadableReason(errorMessage(error)),
})

/** The objections that hold, strictest first. Git is asked only as far as the caller reads. */
async function* uphold({ zone }: Activity, objections: Objection[]): AsyncGenerator<Upheld> {
  const committed = new Map<string, boolean>()
  const failures: Upheld[] = []
  let checks = 0
  for (const objection of objections) {
    const { script, reason } = objection
    try {
      // If git cannot say that a script is committed, it counts as not.
      if (script && !committed.has(script)) committed.set(script, await isCommitted(zone, script).catch(() => false))
      if (script && committed.get(script)) continue
      if (typeof reason === 'string') {
        yield { ...objection, reason }
        continue
      }
      zone.disk.wasRead = true
      if (failures.length) continue
      if (++checks > MAX_GIT_CHECKS) throw new Error('it needs more than 200 checks with git')
      const confirmed = await reason()
      if (confirmed) yield { ...objection, reason: confirmed }
    } catch (error) {
      failures.push(failure(error))
    }
  }
  yield* failures
}

function verdictOf({ zone }: Activity, upheld?: Upheld): Verdict {
  const dependsOnFiles = zone.disk.wasRead
  if (!upheld) return { decision: 'allow', rule: null, reason: null, dependsOnFiles }
  const { decision, rule, reason, script, command } = upheld
  const origin = script
    ? `In ${quoted(zone.name(script))}: `
    : command?.packageScript
      ? `In the package script ${quoted(command.packageScript)}: `
      : ''
  return { decision, rule, reason: maskSecrets(origin + reason), dependsOnFiles }
}

/** The verdict when the guard itself fails. */
export const unreadable = (error: unknown): Verdict => ({
  decision: 'ask',
  rule: UNREADABLE,
  reason: maskSecrets(failure(error).reason),
  dependsOnFiles: false,
})

/** It never throws, and never passes a call that it could not judge. */
export async function judgeActivity(activity: Activity): Promise<Verdict> {
  try {
    const objections = raiseObjections(activity)
    if (objections.length) for await (const upheld of uphold(activity, objections)) return verdictOf(activity, upheld)
    return verdictOf(activity)
  } catch (error) {
    return unreadable(error)
  }
}

/** For a caller that cannot wait for git: only the denials that need none. */
export function judgeAtOnce(activity: Activity): Verdict {
  const isCertain = (objection: Objection): objection is Upheld =>
    objection.decision === 'deny' && typeof objection.reason === 'string'
  return verdictOf(activity, raiseObjections(activity).find(isCertain))
}

/** What the guard would say of a call now. It runs, records and uses up nothing. */
export const judgeCall = (call: ToolCall, context: GuardContext): Promise<Verdict> =>
  judgeActivity(readCall(call, context))

/** The narrowest exceptions that together let a call by; undefined when no exception can. */
export async function proposeExceptions(call: ToolCall, context: GuardContext): Promise<Exception[] | undefined> {
  const activity = readCall(call, context)
  const proposed = new Map<string, Exception>()
  for await (const upheld of uphold(activity, raiseObjections(activity))) {
    const exception = exceptionFor(activity.zone, upheld.rule, upheld)
    if (!exception) return
    proposed.set(JSON.stringify(exception), exception)
  }
  return [...proposed.values()]
}
