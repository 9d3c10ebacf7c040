// The search worker. It has one of three jobs: building an index, helping with its walk, or answering a client.
import { parentPort, workerData } from 'node:worker_threads'
import { buildInWorker, runBuildOrder } from './builtin/builder.ts'
import { helpWalk } from './builtin/walk.ts'
import { failureOf } from './failure.ts'
import type { FromWorker, Question, ToWorker } from './protocol.ts'
import { SearchService } from './service.ts'

function serve(service: SearchService): void {
  const running = new Map<number, AbortController>()

  async function answer(id: number, question: Question): Promise<void> {
    const { signal } = running.set(id, new AbortController()).get(id)!
    const work =
      question.kind === 'search'
        ? service.search(question.setup, question.request, signal)
        : service.status(question.setup)
    const outcome = await work.then(
      (value) => ({ value }),
      (error) => ({ failure: failureOf(error) }),
    )
    running.delete(id)
    parentPort!.postMessage({ id, outcome } satisfies FromWorker)
  }

  parentPort!.on('message', (message: ToWorker) => {
    if (message.kind === 'touch') service.indexes.touch(message.file)
    else if (message.kind === 'cancel') running.get(message.id)?.abort()
    else void answer(message.id, message)
  })
}

if (workerData.order) await runBuildOrder(workerData.order)
else if (workerData.territory) helpWalk(workerData.territory)
else serve(new SearchService(buildInWorker, { started: workerData.started }))
