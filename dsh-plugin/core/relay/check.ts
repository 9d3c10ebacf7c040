import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { errorMessage } from '../text/index.ts'
import { readQueueFile } from './queue-file.ts'
import { latestBackup } from './store/backup.ts'
import { damaged } from './store/failures.ts'
import { openStore } from './store/store.ts'

export interface RelayHealth {
  file: string
  /** A queue's file appears with its first task. */
  exists: boolean
  tasks: number
  backup?: string
  /** Each names its file and says what to do. None means healthy. */
  problems: string[]
}

/** Checks a queue's integrity, and the queue.json beside it. It creates and imports nothing, and never throws. */
export async function checkRelay(root: string): Promise<RelayHealth> {
  const store = openStore(root)
  const health: RelayHealth = { file: store.file, exists: existsSync(store.file), tasks: 0, problems: [] }
  const note = (error: unknown): void => void health.problems.push(errorMessage(error))
  await store
    .transact('read', (db) => {
      health.backup = latestBackup(store.file)
      const verdict = db.value<string>('PRAGMA integrity_check(1)')
      if (verdict !== 'ok') throw damaged(store.file, verdict.split('\n').at(-1)!)
      health.tasks = db.value("SELECT total(size) FROM shelves WHERE status != 'deleted'")
    })
    .catch(note)
  store.close()
  try {
    if (existsSync(join(root, 'queue.json'))) readQueueFile(join(root, 'queue.json'))
  } catch (error) {
    note(error)
  }
  return health
}
