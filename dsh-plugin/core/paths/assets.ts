import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { Worker, type WorkerOptions } from 'node:worker_threads'

// Set by the build, whose files lie at another depth than this one.
declare const BUILT_BUNDLE_ROOT: string | undefined

/** The bundle's folder, which holds package.json, content/ and dist/. */
export const bundleRoot: string =
  typeof BUILT_BUNDLE_ROOT === 'string' ? resolve(BUILT_BUNDLE_ROOT) : resolve(import.meta.dirname, '../..')

export const bundleVersion = (): string => JSON.parse(readFileSync(join(bundleRoot, 'package.json'), 'utf8')).version

let workerWatcher: ((feature: string, error: Error) => void) | undefined

/** Hears of every worker's crash, whatever its feature then does about it. A later watcher replaces this one. */
export function watchWorkers(watcher: typeof workerWatcher): void {
  workerWatcher = watcher
}

/** Starts the built `core/<feature>/worker.ts`. An unheard worker error would kill the host, so `onError` is required. */
export function startWorker(feature: string, onError: (error: Error) => void, options: WorkerOptions = {}): Worker {
  return new Worker(join(bundleRoot, 'dist', `${feature}-worker.js`), { execArgv: [], ...options })
    .on('error', (error) => workerWatcher?.(feature, error))
    .on('error', onError)
}
