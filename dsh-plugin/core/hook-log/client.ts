// Calls a service that runs in a worker, so that no log is ever decoded on the editor's thread.
import { startWorker, type Homes } from '../paths/index.ts'
import type { SessionsEvent, SessionsJob, SessionsService } from './sessions-service.ts'
import type { Source, ViewerEvent, ViewerService } from './viewer-service.ts'

export interface WorkerStart {
  job: SessionsJob | { source: Source; homes: Homes }
  translations?: Record<string, string>
}

export interface Request {
  id: number
  method: string
  args: unknown[]
}

export interface FromWorker {
  id?: number
  value?: unknown
  error?: string
  event?: unknown
}

export interface ClientOptions<Event> {
  onEvent: (event: Event) => void
  onError: (error: Error) => void
  translations?: Record<string, string>
}

type Methods<Service> = Record<keyof Service, (...args: never[]) => unknown>

export interface Client<Service extends Methods<Service>> {
  ask<Name extends keyof Service & string>(
    method: Name,
    ...args: Parameters<Service[Name]>
  ): Promise<Awaited<ReturnType<Service[Name]>>>
  /** Questions that are still open are never answered. */
  dispose(): void
}

function connect<Service extends Methods<Service>, Event>(
  job: WorkerStart['job'],
  { onEvent, onError, translations }: ClientOptions<Event>,
): Client<Service> {
  const open = new Map<number | undefined, { resolve: (value: never) => void; reject: (error: Error) => void }>()
  let nextId = 0
  let failure: Error | undefined
  function fail(error: Error): void {
    failure = error
    for (const question of open.values()) question.reject(error)
    open.clear()
    onError(error)
  }
  const worker = startWorker('hook-log', fail, { workerData: { job, translations } satisfies WorkerStart })
  worker.on('message', ({ id, value, error, event }: FromWorker) => {
    const question = open.get(id)
    open.delete(id)
    if (error !== undefined) (question?.reject ?? onError)(new Error(error))
    else if (question) question.resolve(value as never)
    else onEvent(event as Event)
  })
  return {
    ask: (method, ...args) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure)
        open.set(++nextId, { resolve, reject })
        worker.postMessage({ id: nextId, method, args } satisfies Request)
      }),
    dispose: () => void worker.removeAllListeners('message').terminate(),
  }
}

export const startViewer = (source: Source, homes: Homes, options: ClientOptions<ViewerEvent>): Client<ViewerService> =>
  connect({ source, homes }, options)

export const startSessions = (job: SessionsJob, options: ClientOptions<SessionsEvent>): Client<SessionsService> =>
  connect(job, options)
