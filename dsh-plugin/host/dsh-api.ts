// The part of DSH's plugin API that the bundle uses, as both supported lines have it.

export interface Message {
  id: string
  role: string
  content: { type: string; text?: string }[]
  source?: { kind: string; plugin?: string; [member: string]: unknown }
}

export interface Session {
  header: { id: string; version: number; cwd?: string; parentSession?: string; origin?: string; agentPreset?: string }
  append(type: string, data: object): unknown
  deriveMessages(): Message[]
}

export interface SessionEvent {
  type: string
  time: number
  data: Record<string, unknown>
}

export interface Agent {
  session: Session
}

export interface ToolExecution {
  callId: string
  rootCallId?: string
  name: string
  arguments: unknown
  agent?: Agent
  signal: AbortSignal
}

export interface ToolResult {
  isError?: boolean
  content: Message['content']
}

export interface Step {
  agent: Agent
  messages: Message[]
  turn: number
  step: number
  signal: AbortSignal
}

export type StepDecision = { kind: 'enter'; messages: Message[] } | { kind: 'reject' }
export type GateDecision = { kind: 'allow' } | { kind: 'deny' | 'ask'; reason?: string }
export type ResultDecision = { kind: string; additionalContexts?: Message[] }

export interface Events {
  'dsh-bridle/check': () => Promise<void>
  'agent/pre-step': (step: Step, next: () => Promise<StepDecision>) => Promise<StepDecision>
  'agent/disposed': (payload: { agent: Agent }) => void
  'session/event': (session: Session, event: SessionEvent) => void
  'tools/pre-execute': (exec: ToolExecution, next: () => Promise<GateDecision>) => Promise<GateDecision>
  'tools/post-execute': (
    exec: ToolExecution,
    result: ToolResult,
    next: () => Promise<ResultDecision>,
  ) => Promise<ResultDecision>
}

export interface Context {
  /** The profile's folder, as a file URL. */
  baseUrl?: string
  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: { prepend: boolean }): () => void
  effect(start: () => () => void | Promise<void>): void
  get<Service>(service: string): Service | undefined
  inject<Services>(services: string[], start: (ctx: Context & Services) => void): void
}

export interface ToolsContext extends Context {
  tools: {
    register(definition: unknown): () => void
    /** The definition that an agent sees under this name. */
    get(name: string, agent?: Agent): { parameters?: { properties?: object } } | undefined
    guard(check: (exec: ToolExecution) => string | undefined): () => void
  }
}
