// For a process that asks one question and ends: no search worker and no watches.
import type { Homes } from '../paths/index.ts'
import { failedAnswer, failedStatus, wordAnswer, wordStatus } from './answers.ts'
import { failureOf } from './failure.ts'
import type { SearchService } from './service.ts'
import { readSetup } from './setup.ts'
import type { Place, SearchAnswer, SearchRequest, SearchStatus } from './types.ts'

async function startService(onProgress: (files: number) => void = () => {}): Promise<SearchService> {
  const [{ SearchService }, { buildInThisThread }] = await Promise.all([
    import('./service.ts'),
    import('./builtin/builder.ts'),
  ])
  return new SearchService((order) => buildInThisThread(order, onProgress))
}

/** Waits for the index, and blocks the thread while it builds one. */
export async function searchOnce(
  place: Place,
  request: Omit<SearchRequest, 'wait'>,
  onProgress?: (files: number) => void,
): Promise<SearchAnswer> {
  const setup = readSetup(place)
  const service = await startService(onProgress)
  return service
    .search(
      { ...setup, settings: { ...setup.settings, maxWatches: 0 } },
      { ...request, wait: { build: Infinity, refresh: Infinity } },
    )
    .then(wordAnswer, (error) => failedAnswer(failureOf(error)))
}

/** Which back end answers, and what is saved for each root. It builds nothing and never rejects. */
export async function searchStatus(homes: Homes, workspace?: string): Promise<SearchStatus> {
  const service = await startService()
  return service
    .status(readSetup({ homes, workspaces: workspace ? [workspace] : [] }))
    .then(wordStatus, (error) => failedStatus(failureOf(error)))
}
