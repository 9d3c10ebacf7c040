// The error boundary. A feature reaches DSH through this object, so that its failure costs only itself.
import type { Homes } from '../core/paths/index.ts'
import type { FeatureName } from '../core/status/index.ts'
import { pluginMessage } from './compat.ts'
import type { Message, Session, SessionEvent, Step, ToolExecution, ToolResult, ToolsContext } from './dsh-api.ts'

/** The `config` of the bundle's row in a profile. */
export interface RowConfig {
  root?: string
  features?: Partial<Record<FeatureName, boolean>>
}

/** Texts to add to the conversation, one message each. */
type Additions = string[] | Promise<string[]>

export interface Feature {
  ctx: ToolsContext
  homes: Homes
  row: RowConfig
  /** The plugin name in the `source` of this feature's messages. */
  source: string
  /** Records a failure in the status file. Never throws, so it can end any promise chain. */
  fail: (error: unknown) => void
  /** Runs before each model step, after compaction; `batch` holds the messages that are about to enter. */
  onStep(handler: (step: Step, batch: Message[]) => Additions): void
  /** Runs after each tool call, denied ones included. */
  afterTool(handler: (exec: ToolExecution, result: ToolResult, session: Session) => Additions): void
  onSessionEvent(handler: (session: Session, event: SessionEvent) => unknown): void
  onDispose(handler: () => unknown): void
}

export function createFeature(name: FeatureName, base: Pick<Feature, 'ctx' | 'homes' | 'row' | 'fail'>): Feature {
  const { ctx, fail } = base
  const source = `dsh-bridle-${name}`

  async function contained<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work()
    } catch (error) {
      fail(error)
    }
  }

  const messages = async (session: Session, work: () => Additions): Promise<Message[]> =>
    ((await contained(work)) ?? []).map((text) => pluginMessage(session, source, text))

  return {
    ...base,
    source,
    onStep(handler) {
      ctx.on(
        'agent/pre-step',
        async (step, next) => {
          const decision = await next()
          if (decision.kind !== 'enter') return decision
          const added = await messages(step.agent.session, () => handler(step, decision.messages))
          return added.length ? { ...decision, messages: [...decision.messages, ...added] } : decision
        },
        // Outermost, or the stock loader's first message is hidden from us.
        { prepend: true },
      )
    },
    afterTool(handler) {
      ctx.on('tools/post-execute', async (exec, result, next) => {
        const decision = await next()
        const session = exec.agent?.session
        const added = session ? await messages(session, () => handler(exec, result, session)) : []
        return added.length
          ? { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), ...added] }
          : decision
      })
    },
    onSessionEvent: (handler) =>
      void ctx.on('session/event', (session, event) => void contained(() => handler(session, event))),
    onDispose: (handler) => ctx.effect(() => async () => void (await contained(handler))),
  }
}
