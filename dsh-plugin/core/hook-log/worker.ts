import { parentPort, workerData } from 'node:worker_threads'
import { errorMessage, useTranslations } from '../text/index.ts'
import type { FromWorker, Request, WorkerStart } from './client.ts'
import { serveSessions } from './sessions-service.ts'
import { serveViewer } from './viewer-service.ts'

const { job, translations }: WorkerStart = workerData
const post = (message: FromWorker): void => parentPort!.postMessage(message)
const emit = (event: unknown): void => post({ event })
useTranslations(translations)

const service: object =
  'source' in job
    ? serveViewer(job.source, job.homes, emit)
    : serveSessions(job, emit, (error) => post({ error: errorMessage(error) }))

async function answer({ id, method, args }: Request): Promise<void> {
  try {
    post({ id, value: await Reflect.get(service, method)(...args) })
  } catch (error) {
    post({ id, error: errorMessage(error) })
  }
}

parentPort!.on('message', (request: Request) => void answer(request))
