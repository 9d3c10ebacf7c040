// The one ranker: by tier, then the shorter path, then alphabetically.
import type { Hit } from '../types.ts'
import { fold } from './fold.ts'

/** Alphabetical order of two names, given their folded forms. */
export function compareNames(a: string, foldedA: string, b: string, foldedB: string): number {
  if (foldedA !== foldedB) return foldedA < foldedB ? -1 : 1
  return a === b ? 0 : a < b ? -1 : 1
}

/** Folder by folder, which is the order in which a walk meets them. */
function comparePaths(a: string, b: string, separator: string): number {
  if (a === b) return 0
  const [left, right] = [a.split(separator), b.split(separator)]
  const depth = left.findIndex((name, index) => name !== right[index])
  const [nameA = '', nameB = ''] = [left[depth], right[depth]]
  return compareNames(nameA, fold(nameA), nameB, fold(nameB))
}

/** Keeps the best hits of any number offered, and one more, which shows that more exist. */
export class Ranking {
  readonly limit: number
  readonly #separator: string
  readonly #best: { tier: number; path: string }[] = []

  constructor(limit: number, separator: string) {
    this.limit = limit
    this.#separator = separator
  }

  /** Whether a hit of this tier, with a path of this length, could still get in. */
  admits(tier: number, length = 0): boolean {
    const last = this.#best[this.limit]
    return !last || (tier - last.tier || length - last.path.length) <= 0
  }

  /** False when it ranks too low. A path that is offered twice counts once. */
  offer(tier: number, path: string): boolean {
    let low = 0
    for (let high = this.#best.length; low < high;) {
      const middle = (low + high) >> 1
      const other = this.#best[middle]!
      const order =
        tier - other.tier || path.length - other.path.length || comparePaths(path, other.path, this.#separator)
      if (order === 0) return true
      if (order < 0) high = middle
      else low = middle + 1
    }
    if (low > this.limit) return false
    if (this.#best.length > this.limit) this.#best.pop()
    this.#best.splice(low, 0, { tier, path })
    return true
  }

  result(): { hits: Hit[]; truncated: boolean } {
    const hits = this.#best
      .slice(0, this.limit)
      .map(({ path }) => ({ path, name: path.slice(path.lastIndexOf(this.#separator) + 1), isDir: false }))
    return { hits, truncated: this.#best.length > this.limit }
  }
}
