// DSH accepts a listener for any event name, so after an upgrade a feature could be deaf without any error.
import { randomUUID } from 'node:crypto'
import { CHECK_EVENT, type HostApi } from '../core/status/index.ts'
import type { Session, ToolExecution, ToolsContext } from './dsh-api.ts'
import type { Reporter } from './reporter.ts'

type Note = Reporter['noteApi']
type Members = Record<string, unknown> | undefined

const isFunction = (value: unknown): boolean => typeof value === 'function'
const OUTERMOST = { prepend: true }

function checkSession(session: Partial<Session> | undefined, note: Note): void {
  const members = session as Members
  note('session.header', typeof session?.header?.id === 'string' && typeof session.header.version === 'number')
  note('session.append', isFunction(members?.append))
  note('session.deriveMessages', isFunction(members?.deriveMessages))
}

/** An absent service is a profile's choice. One that is there without our method has changed. */
function checkServices(ctx: ToolsContext, note: Note): void {
  const offers = (api: HostApi, service: string, ...methods: string[]): void => {
    const found = ctx.get<Members>(service)
    const member = (path: string): unknown =>
      path.split('.').reduce<unknown>((from, key) => (from as Members)?.[key], found)
    if (found) note(api, methods.map(member).some(isFunction))
  }
  offers('tools.register', 'tools', 'register')
  offers('tools.get', 'tools', 'get')
  offers('tools.guard', 'tools', 'guard')
  offers('systemPrompt.section', 'systemPrompt', 'section')
  offers('systemPrompt.assemble', 'systemPrompt', 'assemble')
  offers('workingDirectory.get', 'workingDirectory', 'get')
  offers('skills.registerProvider', 'skills', 'registerProvider')
  offers('agentPresets', 'agentPresets', 'readDocument', 'read')
  offers('connection', 'connection', 'fetch.register', 'rpc.handle')
}

/** Sends calls of a tool that does not exist through the gate, to see that each way of refusing holds. */
async function checkGate(ctx: ToolsContext, note: Note): Promise<void> {
  const tools = ctx.tools as typeof ctx.tools & { execute?(exec: ToolExecution): Promise<unknown> }
  if (!tools.execute) return
  const name = 'bridle_check'
  const reason = randomUUID()
  const isOurs = (exec: ToolExecution, callId: string): boolean => exec.name === name && exec.callId === callId
  const isRefused = async (callId: string): Promise<boolean> =>
    JSON.stringify(await tools.execute!({ callId, name, arguments: {}, signal: AbortSignal.timeout(10_000) })).includes(
      reason,
    )

  let sawResult = false
  ctx.on(
    'tools/pre-execute',
    async (exec, next) => {
      if (isOurs(exec, 'gate')) return { kind: 'deny', reason }
      return isOurs(exec, 'guard') ? { kind: 'allow' } : next()
    },
    OUTERMOST,
  )
  ctx.on('tools/post-execute', (exec, _result, next) => ((sawResult ||= exec.name === name), next()), OUTERMOST)
  note('tools/pre-execute', await isRefused('gate'))
  note('tools/post-execute', sawResult)
  if (!('guard' in tools)) return
  tools.guard((exec) => (isOurs(exec, 'guard') ? reason : undefined))
  note('tools.guard', await isRefused('guard'))
}

/** Only an agent's step shows these two events. Each vouches for the other. */
function watchSteps(ctx: ToolsContext, { noteApi: note, fail }: Reporter): void {
  const inTurn = new WeakSet<Session>()
  let steps = 0
  let heardEvent = false
  ctx.on(
    'agent/pre-step',
    (step, next) => {
      if (++steps === 1) {
        note('agent/pre-step', true)
        try {
          checkServices(ctx, note)
          checkSession(step.agent?.session, note)
        } catch (error) {
          // A throw here would fail the turn.
          fail(error)
        }
      } else if (!heardEvent) note('session/event', false)
      return next()
    },
    OUTERMOST,
  )
  ctx.on('session/event', (session, event) => {
    heardEvent = true
    note('session/event', typeof event?.type === 'string')
    if (steps) return
    // The bundle can be switched on in the middle of a step.
    if (event?.type === 'turn/start') inTurn.add(session)
    else if (event?.type === 'step/start' && inTurn.has(session)) note('agent/pre-step', false)
  })
}

export function checkHostApis(ctx: ToolsContext, reporter: Reporter): void {
  const note = reporter.noteApi
  watchSteps(ctx, reporter)
  ctx.on(CHECK_EVENT, async () => {
    checkServices(ctx, note)
    const dshTools = await import('@deepseek-ai/dsh-tools').catch(() => undefined)
    note('defineTool', isFunction(dshTools?.defineTool))
    // A prepared session is never entered, so nothing saves it.
    const session = ctx.get<{ prepare?(): Session }>('sessions')?.prepare?.()
    if (session) checkSession(session, note)
    await checkGate(ctx, note)
  })
}
