// Walks a root on several threads, since nearly all the time goes to waiting for the kernel.
import { availableParallelism } from 'node:os'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { parentPort, type Worker } from 'node:worker_threads'
import { startWorker } from '../../paths/index.ts'
import { MAX_FILES, SearchFailure } from '../failure.ts'
import type { Territory } from './disk.ts'
import { walkPiece, type Piece, type Task } from './piece.ts'

const MAX_THREADS = 4
/** A smaller tree is done before another thread has started. */
const HELP_AFTER_FOLDERS = 2000
const TASKS_PER_PIECE = 100

/** Bytes that grow in place, outside the JavaScript heap. */
class Pile {
  readonly buffer = new ArrayBuffer(0, { maxByteLength: 2 ** 31 })

  add({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const end = this.buffer.byteLength
    this.buffer.resize(end + byteLength)
    new Uint8Array(this.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), end)
  }
}

/** All pieces joined, in the order of their arrival. Entry 0 is the root. */
export class Walk {
  readonly folded = new Pile()
  readonly spelled = new Pile()
  readonly capitals = new Pile()
  readonly lengths = new Pile()
  readonly owners: number[] = []
  /** Where the entries of each folder that was read begin, and where the last end. */
  readonly firsts = [1]
  readonly stamps: number[] = []
  readonly skipped: string[] = []
  readonly waiting: Task[] = [{ folder: '', entry: ~0 }]

  constructor() {
    for (const names of [this.folded, this.spelled]) names.add(Buffer.from('//'))
    for (const numbers of [this.capitals, this.lengths]) numbers.add(new Int32Array(1))
  }

  get entryCount(): number {
    return this.firsts.at(-1)!
  }

  get fileCount(): number {
    return this.entryCount - this.owners.length - this.waiting.length
  }

  add(piece: Piece): void {
    const base = this.entryCount
    const inWalk = (entry: number): number => (entry < 0 ? ~entry : base + entry)
    for (const pile of ['folded', 'spelled', 'capitals', 'lengths'] as const) this[pile].add(piece[pile])
    this.owners.push(...piece.owners.map(inWalk))
    this.firsts.push(...piece.ends.map((end) => base + end))
    this.stamps.push(...piece.stamps)
    this.skipped.push(...piece.skipped)
    for (const { folder, entry } of piece.left) this.waiting.push({ folder, entry: ~inWalk(entry) })
  }
}

type Lane = (tasks: Task[]) => Promise<Piece>

/** Starts a thread that walks for us. It gets two lanes, so that it has work while we are busy with our own. */
function startHelper(territory: Territory, idle: Lane[]): Worker {
  const owed: { resolve: (piece: Piece) => void; reject: (error: Error) => void }[] = []
  const options = { workerData: { territory }, resourceLimits: { maxYoungGenerationSizeMb: 4 } }
  const helper = startWorker('search', (error) => owed.forEach(({ reject }) => reject(error)), options)
  const lane: Lane = (tasks) =>
    new Promise((resolve, reject) => {
      owed.push({ resolve, reject })
      helper.postMessage(tasks)
    })
  return helper.on('message', (piece: Piece | 'ready') =>
    piece === 'ready' ? idle.push(lane, lane) : owed.shift()!.resolve(piece),
  )
}

/** The other end of `startHelper`. */
export function helpWalk(territory: Territory): void {
  parentPort!.on('message', (tasks: Task[]) => parentPort!.postMessage(walkPiece(territory, tasks)))
  parentPort!.postMessage('ready')
}

export async function walkRoot(territory: Territory, onProgress: (files: number) => void): Promise<Walk> {
  const walk = new Walk()
  const idle: Lane[] = [(tasks) => nextTurn().then(() => walkPiece(territory, tasks))]
  const busy = new Set<Promise<void>>()
  const helpers: Worker[] = []
  const wantedHelpers = Math.min(availableParallelism(), MAX_THREADS) - 1
  function assign(lane: Lane, tasks: Task[]): void {
    const done = lane(tasks).then((piece) => {
      walk.add(piece)
      idle.push(lane)
      busy.delete(done)
    })
    busy.add(done)
  }
  try {
    while (walk.waiting.length || busy.size) {
      while (idle.length && walk.waiting.length) {
        const share = Math.min(Math.ceil(walk.waiting.length / idle.length), TASKS_PER_PIECE)
        assign(idle.pop()!, walk.waiting.splice(-share))
      }
      await Promise.race(busy)
      if (walk.fileCount > MAX_FILES) throw new SearchFailure('too-many-files', territory.root)
      onProgress(walk.fileCount)
      while (walk.owners.length >= HELP_AFTER_FOLDERS && helpers.length < wantedHelpers)
        helpers.push(startHelper(territory, idle))
    }
    return walk
  } finally {
    for (const helper of helpers) void helper.terminate()
  }
}
