import { isAsk, isDenial } from './format.ts'
import type { CallRecords, Entry } from './rows.ts'

export interface Counts {
  hooks: number
  calls: number
  denials: number
  asks: number
  warnings: number
  gaps: number
}

export interface HookSummary {
  point: string
  source?: string
  hook?: string
  runs: number
  warnings: number
  decisions: Record<string, number>
  exitCodes: Record<string, number>
  p50Ms?: number
  p95Ms?: number
}

export function countRows(entries: Entry[]): Counts {
  const counts = { hooks: 0, denials: 0, asks: 0, warnings: 0, gaps: 0 }
  const calls = new Set<CallRecords>()
  for (const { row, call } of entries) {
    if (row.kind === 'hook') counts.hooks++
    if (isDenial(row)) counts.denials++
    if (isAsk(row)) counts.asks++
    if (row.warning) counts.warnings++
    if (row.gap) counts.gaps++
    if (call) calls.add(call)
  }
  return { ...counts, calls: calls.size }
}

function groupBy<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (!groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return groups
}

const tally = (values: (string | number)[]): Record<string, number> =>
  Object.fromEntries([...groupBy(values, String)].map(([value, all]) => [value, all.length]))

/** Nearest rank. */
const percentile = (sorted: Float64Array, share: number): number | undefined =>
  sorted[Math.ceil(sorted.length * share) - 1]

/** One line a hook, the busiest first. */
export function summarizeHooks(entries: Entry[]): HookSummary[] {
  const hooks = entries.map(({ row }) => row).filter(({ kind }) => kind === 'hook')
  return [...groupBy(hooks, ({ point, source, hook }) => `${point}\n${source}\n${hook}`).values()]
    .map((rows): HookSummary => {
      const { point = '', source, hook } = rows[0]!
      const durations = Float64Array.from(rows.flatMap(({ durationMs }) => durationMs ?? [])).sort()
      return {
        point,
        source,
        hook,
        runs: rows.length,
        warnings: rows.filter(({ warning }) => warning).length,
        decisions: tally(rows.flatMap(({ decision }) => decision ?? [])),
        exitCodes: tally(rows.flatMap(({ exitCode }) => exitCode ?? [])),
        p50Ms: percentile(durations, 0.5),
        p95Ms: percentile(durations, 0.95),
      }
    })
    .sort((a, b) => b.runs - a.runs)
}
