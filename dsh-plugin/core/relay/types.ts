import type { PRIORITIES, STATUSES } from './format.ts'

export type Priority = (typeof PRIORITIES)[number]
export type Status = (typeof STATUSES)[number] | 'deleted'

/** Who acts, and from where. */
export interface Caller {
  /** A session id, or a person's name. */
  name: string
  /** The repository worked in; null outside any. */
  project: string | null
  /** Absent for a person, whose claims never go stale. */
  agent?: {
    /** The sessions above a subagent, outermost first. */
    ancestors: string[]
    leaseMs: number
    /** Proves that a person handed their claim to this process. */
    ticket?: string
  }
  /** Ends the wait for a lock. */
  signal?: AbortSignal
}

export interface SourceLink {
  file: string
  line: number
}

/** What a person or an agent writes about a task. */
export interface TaskFields {
  title: string
  description: string
  priority: Priority
  tags: string[]
  dependsOn: string[]
  project: string | null
}

export interface Task extends TaskFields {
  id: string
  status: Status
  sourceSession: string
  createdAt: string
  claimedBy: string | null
  claimedAt: string | null
  doneAt: string | null
  result: string | null
  /** The part of `dependsOn` that is not done. */
  waitingFor: string[]
  /** When an agent's claim goes stale unless it is renewed. */
  leaseEndsAt: string | null
  stale: boolean
  /** Whether `claimedBy` names a DSH session, and not a person. */
  claimedByAgent: boolean
  link: SourceLink | null
}

export interface Handoff {
  sessionId: string
  summary: string
  openTasks: number
  updatedAt: string
  project: string | null
}

export type Change =
  | { action: 'created' | 'claimed' | 'released' | 'deleted' | 'restored' | 'reopened' | 'offered' }
  | { action: 'imported'; file: string }
  | { action: 'took-stale' | 'took-offered' | 'force-released'; from: string }
  | { action: 'finished' | 'result-refused'; result: string }
  | { action: 'edited'; before: Partial<TaskFields>; after: Partial<TaskFields> }

export type HistoryEntry = Change & { at: string; by: string }

export interface TaskDetails {
  task: Task
  history: HistoryEntry[]
  dependencies: Task[]
  /** The unfinished tasks that wait for this one. */
  dependents: Task[]
}
