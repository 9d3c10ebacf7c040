import { watch, type FSWatcher } from 'node:fs'
import { sep } from 'node:path'
import { parentOf } from './tree.ts'

/** Shared by all roots of a process. */
export interface WatchBudget {
  limit: number
  used: number
}

interface WatchListener {
  /** The entries of this folder changed. */
  changed(folder: string): void
  /** Events may have been lost. */
  doubt(): void
}

/** Linux drops events past 16,384 in a queue, and says nothing. Well before that, stamps take over. */
const TRUSTED_EVENTS = 2000
/** One watch covers a tree there, and on Windows a watch per folder would keep folders from being renamed. */
const WATCHES_TREES = process.platform === 'win32' || process.platform === 'darwin'

export class Watches {
  readonly #root: string
  readonly #budget: WatchBudget
  readonly #listener: WatchListener
  readonly #open = new Map<string, FSWatcher>()
  #events = 0
  #refused = false

  constructor(root: string, budget: WatchBudget, listener: WatchListener) {
    this.#root = root
    this.#budget = budget
    this.#listener = listener
  }

  /** How many more folders this root may watch. It takes at most half of what the other roots leave. */
  get room(): number {
    const room = Math.ceil((this.#budget.limit - this.#budget.used - this.#open.size) / 2)
    return this.#refused ? 0 : WATCHES_TREES ? Math.min(room, 1 - this.#open.size) : room
  }

  /** How many of a root's folders are watched. */
  coverage(folders: number): number {
    return WATCHES_TREES && this.#open.size ? folders : this.#open.size
  }

  /** Watches a folder if there is room. An open watch follows a folder that was moved away, so it is renewed. */
  add(folder: string): void {
    if (WATCHES_TREES && (folder || this.#open.size)) return
    const old = this.#open.get(folder)
    if (!old && this.room <= 0) return
    try {
      const options = { persistent: false, recursive: WATCHES_TREES }
      const watcher = watch(this.#root + folder, options, (kind, name) => this.#report(folder, kind, name))
      watcher.on('error', () => {
        this.remove(folder)
        this.#listener.doubt()
      })
      this.#open.set(folder, watcher)
      if (old) old.close()
      else this.#budget.used++
    } catch (error) {
      this.#refused ||= ['ENOSPC', 'EMFILE'].includes((error as NodeJS.ErrnoException).code ?? '')
      this.remove(folder)
    }
  }

  #report(folder: string, kind: string, name: string | null): void {
    if (name === null || ++this.#events % TRUSTED_EVENTS === 0) this.#listener.doubt()
    if (name !== null && kind === 'rename') this.#listener.changed(WATCHES_TREES ? parentOf(name + sep) : folder)
  }

  remove(folder: string): void {
    this.#open.get(folder)?.close()
    if (this.#open.delete(folder)) this.#budget.used--
  }

  close(): void {
    for (const folder of this.#open.keys()) this.remove(folder)
  }
}
