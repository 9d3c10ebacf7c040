import { SHARE_ENV, type Worker } from 'node:worker_threads'
import { startWorker } from '../paths/index.ts'
import { failedAnswer, failedStatus, wordAnswer, wordStatus } from './answers.ts'
import { failureOf, type Failure } from './failure.ts'
import { IDLE_MS, type FromWorker, type Outcome, type Question, type ToWorker } from './protocol.ts'
import { readSetup } from './setup.ts'
import type { Found, Health, Place, SearchAnswer, SearchRequest, SearchStatus } from './types.ts'

/**
 * Searches through a worker, so that the calling thread never waits for a disk or a program. The worker starts
 * with the first question, ends when idle, and keeps the process alive only while it owes an answer.
 */
export class SearchClient {
  #worker: Worker | undefined
  #idle: NodeJS.Timeout | undefined
  #lastId = 0
  readonly #waiting = new Map<number, (outcome: Outcome<never>) => void>()
  readonly #started = new Uint8Array(new SharedArrayBuffer(1))

  /** A failure is an answer with `error`; it rejects only when `signal` aborts. */
  async search(place: Place, request: SearchRequest, signal?: AbortSignal): Promise<SearchAnswer> {
    const outcome = await this.#ask<Found<Failure>>({ kind: 'search', setup: readSetup(place), request }, signal)
    return 'value' in outcome ? wordAnswer(outcome.value) : failedAnswer(outcome.failure)
  }

  async status(place: Place): Promise<SearchStatus> {
    const outcome = await this.#ask<Health>({ kind: 'status', setup: readSetup(place) })
    return 'value' in outcome ? wordStatus(outcome.value) : failedStatus(outcome.failure)
  }

  /** Says that this file was written or, without one, that anything may have changed. It starts no work. */
  touch(file?: string): void {
    this.#send({ kind: 'touch', file })
  }

  /** Unloads everything. A later question starts afresh. */
  async close(reason: unknown = 'closed'): Promise<void> {
    const worker = this.#worker
    this.#worker = undefined
    clearTimeout(this.#idle)
    for (const settle of this.#waiting.values()) settle({ failure: failureOf(reason) })
    await worker?.terminate()
  }

  #send(message: ToWorker): void {
    this.#worker?.postMessage(message)
  }

  #start(): Worker {
    const worker = startWorker('search', (error) => void (this.#worker === worker && this.close(error)), {
      // A copy of the environment would heed case on Windows, where Git Bash has PROGRAMFILES.
      env: SHARE_ENV,
      workerData: { started: this.#started },
      // The index lies outside the heap, which would otherwise grow only to hold garbage.
      resourceLimits: { maxYoungGenerationSizeMb: 2 },
    })
    this.#idle = setTimeout(() => void this.close(), IDLE_MS).unref()
    return worker.on('message', ({ id, outcome }: FromWorker) => this.#waiting.get(id)?.(outcome as Outcome<never>))
  }

  async #ask<T>(question: Question, signal?: AbortSignal): Promise<Outcome<T>> {
    signal?.throwIfAborted()
    const worker = (this.#worker ??= this.#start())
    const id = ++this.#lastId
    const cancel = (): void => {
      this.#send({ kind: 'cancel', id })
      this.#waiting.get(id)?.({ failure: failureOf(signal!.reason) })
    }
    signal?.addEventListener('abort', cancel)
    this.#idle!.refresh()
    worker.ref()
    this.#send({ ...question, id })
    const outcome = await new Promise<Outcome<T>>((resolve) => this.#waiting.set(id, resolve))
    signal?.removeEventListener('abort', cancel)
    this.#waiting.delete(id)
    if (!this.#waiting.size) this.#worker?.unref()
    signal?.throwIfAborted()
    return outcome
  }
}
