import { join, resolve } from 'node:path'
import { loadSettings } from '../config/index.ts'
import { fileStamp, isInside, realPath, type Homes } from '../paths/index.ts'
import { BridleError, errorCode, errorMessage, t } from '../text/index.ts'
import {
  cancelTask,
  claimNext,
  claimTask,
  finishTask,
  leasedRows,
  offerTask,
  releaseTask,
  renewLeases,
} from './claims.ts'
import { deleteTask, editTask, pushTask, reopenTask, restoreTask } from './edits.ts'
import { readHandoffs, writeHandoff } from './handoffs.ts'
import { countReady, knownProjects, listTasks, nextLeaseEnd, taskDetails, type TaskQuery } from './list.ts'
import { queueFiles, relayRoot } from './places.ts'
import { readQueueFile } from './queue-file.ts'
import type { Tx } from './rows.ts'
import { openStore, type Mode } from './store/store.ts'
import { exportQueue, importedStamp, importQueue, type Imported } from './transfer.ts'
import type { Caller } from './types.ts'

const READS = {
  list: listTasks,
  /** Several lists as of one moment, so that no task is in two of them. */
  lists: (tx: Tx, queries: TaskQuery[]) => queries.map((query) => listTasks(tx, query)),
  countReady,
  details: taskDetails,
  projects: knownProjects,
  nextLeaseEnd,
  readHandoffs,
  export: exportQueue,
}

const WRITES = {
  push: pushTask,
  claim: (tx: Tx, id?: string) => (id === undefined ? claimNext(tx) : claimTask(tx, id)),
  finish: finishTask,
  cancel: cancelTask,
  release: releaseTask,
  offer: offerTask,
  edit: editTask,
  assign: (tx: Tx, ids: string[], project: string | null) => ids.map((id) => editTask(tx, id, { project })),
  delete: deleteTask,
  restore: restoreTask,
  reopen: reopenTask,
  writeHandoff,
}

type Operations = typeof READS & typeof WRITES
type Bound<Operation> = Operation extends (tx: Tx, ...args: infer Args) => infer Result
  ? (...args: Args) => Promise<Exclude<Result, BridleError>>
  : never

/** A queue as one caller works with it. Each call is one transaction; a refusal is a `BridleError`. */
export type Desk = { [Name in keyof Operations]: Bound<Operations[Name]> } & {
  /** Extends the leases that this agent keeps alive. */
  renew(): Promise<void>
}

export interface Relay {
  root: string
  as(caller: Caller): Desk
  /** Adds the tasks and handoffs of a queue.json that are not here yet. The file is only read. */
  importFile(file: string): Promise<Imported>
  /** Writes the whole queue as a queue.json, but never over data that the export lacks. */
  exportFile(file: string): Promise<void>
  /** Why a queue.json that is imported automatically was skipped, as of the last operation. */
  importProblems(): string[]
  close(): void
}

export const leaseMs = (homes: Homes): number => Math.round(loadSettings(homes).settings.relay.leaseMinutes * 60_000)

/** Touches nothing until the first operation. */
export function openRelay(homes: Homes, root = relayRoot(homes), clock = Date.now): Relay {
  const store = openStore(root, { clock })
  const sources = queueFiles(homes, root)
  const seen = new Map<string, { stamp: string; problem?: string }>()
  const transact = <T>(mode: Mode, caller: Caller, work: (tx: Tx) => T): Promise<T> =>
    store.transact(mode, (db) => work({ db, caller, now: clock() }), caller.signal)
  const importer = (signal?: AbortSignal): Caller => ({ name: 'Bridle', project: null, signal })

  async function importFile(file: string, signal?: AbortSignal): Promise<Imported> {
    // The stamp comes first: a change during the read is then noticed next time.
    const source = { file, stamp: fileStamp(file) ?? '', content: readQueueFile(file), leaseMs: leaseMs(homes) }
    return transact('write', importer(signal), (tx) => importQueue(tx, source))
  }

  async function importIfChanged(file: string, signal?: AbortSignal): Promise<void> {
    const stamp = fileStamp(file)
    if (!stamp) return void seen.delete(file)
    if (stamp === seen.get(file)?.stamp) return
    try {
      if (stamp !== (await transact('read', importer(signal), (tx) => importedStamp(tx, file))))
        await importFile(file, signal)
      seen.set(file, { stamp })
    } catch (error) {
      if (errorCode(error) !== 'broken-import') throw error
      seen.set(file, { stamp, problem: errorMessage(error) })
    }
  }

  function as(caller: Caller): Desk {
    const bind = (mode: Mode, operations: Record<string, (tx: Tx, ...args: never[]) => unknown>) =>
      Object.entries(operations).map(([name, operation]) => [
        name,
        async (...args: never[]) => {
          for (const file of sources) await importIfChanged(file, caller.signal)
          const outcome = await transact(mode, caller, (tx) => operation(tx, ...args))
          if (outcome instanceof BridleError) throw outcome
          return outcome
        },
      ])
    return {
      ...Object.fromEntries([...bind('read', READS), ...bind('write', WRITES)]),
      // Most sessions hold nothing, and must not create or lock the file.
      async renew() {
        if ((await transact('read', caller, leasedRows)).length) await transact('write', caller, renewLeases)
      },
    }
  }

  async function exportFile(file: string): Promise<void> {
    const text = await as(importer()).export()
    const target = realPath(file)
    const skipped = sources.filter((source) => seen.get(source)?.problem)
    const kept = [...['relay.db', 'relay.db-journal', 'backups'].map((name) => join(root, name)), ...skipped]
    if (kept.some((path) => isInside(target, realPath(path))))
      throw new BridleError('invalid', t('Exporting to {0} would destroy queue data. Pick another file.', file))
    await (await import('atomically')).writeFile(file, text)
  }

  return {
    root,
    as,
    importFile: (file) => importFile(resolve(file)),
    exportFile: (file) => exportFile(resolve(file)),
    importProblems: () => [...seen.values()].flatMap(({ problem }) => problem ?? []),
    close: () => store.close(),
  }
}
