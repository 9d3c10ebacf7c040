import type { Failure } from './failure.ts'
import type { SearchRequest, Setup } from './types.ts'

/** The worker ends, and an index is unloaded, after this long without a search. */
export const IDLE_MS = 10 * 60_000

export type Question = { kind: 'search'; setup: Setup; request: SearchRequest } | { kind: 'status'; setup: Setup }

export type ToWorker = (Question & { id: number }) | { kind: 'cancel'; id: number } | { kind: 'touch'; file?: string }

export type Outcome<T> = { value: T } | { failure: Failure }

export interface FromWorker {
  id: number
  outcome: Outcome<unknown>
}
