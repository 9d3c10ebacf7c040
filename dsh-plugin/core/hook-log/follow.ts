import { watch } from 'node:fs'
import { dirname } from 'node:path'
import { findLog } from './locate.ts'
import { LogReader, type Reading } from './reader.ts'

/** Runs `work` now, or once more after the run that is under way. */
export function coalesce(work: () => Promise<void>, onError: (error: unknown) => void): () => void {
  let state: 'idle' | 'running' | 'again' = 'idle'
  async function run(): Promise<void> {
    do {
      state = 'running'
      await work().catch(onError)
    } while ((state as string) === 'again')
    state = 'idle'
  }
  return () => {
    if (state === 'idle') void run()
    else state = 'again'
  }
}

export interface Listeners {
  /** The next reading waits for it. */
  onReading: (reading: Reading) => unknown
  onPreview?: (reading: Reading) => void
  onError: (error: unknown) => void
}

/** Reads a log now and after each change. Returns the function that stops it. */
export function followLog(path: string, { onReading, onPreview, onError }: Listeners): () => void {
  const reader = new LogReader(path)
  const update = coalesce(async () => void (await onReading(await reader.read(onPreview))), onError)
  const file = findLog(path)
  // The folder is watched, so that a replaced file or a new generation is seen too.
  const watcher = watch(dirname(file), (_, name) => {
    if (file !== path || !name || path.endsWith(name)) update()
  }).on('error', onError)
  update()
  return () => watcher.close()
}
