// What the viewer asks for and gets: one window of the filtered rows, newest first.
import { isAsk, isDenial, toneOf, TONES, type Tone } from './format.ts'
import type { Entry, Row } from './rows.ts'
import { countRows, summarizeHooks, type Counts, type HookSummary } from './summary.ts'

export interface Filter {
  text: string
  only?: 'denials' | 'asks' | 'warnings'
  point?: string
  hook?: string
  tool?: string
}

export interface Query {
  filter: Filter
  offset: number
  limit: number
  selectedId?: string
  withSummary?: boolean
}

/** A run of neighbouring rows in the timeline strip. */
export interface Bar {
  time: number
  turn: number
  rows: number
  /** The loudest of its rows that pass the filter, and that row's place in the table. Absent when none does. */
  loudest?: { tone: Tone; index: number }
  startsTurn: boolean
  compacted: boolean
  /** The table's rows from `first` to `last` lie in it. */
  first: number
  last: number
}

export interface Page {
  counts: Counts
  choices: Record<'point' | 'hook' | 'tool', string[]>
  strip: Bar[]
  total: number
  offset: number
  rows: Row[]
  /** Its index is -1 when the filter hides it. */
  selected?: { row: Row; index: number }
  summary?: HookSummary[]
}

const MAX_BARS = 120
const MAX_CHOICES = 200
const KINDS_OF_ROW = { denials: isDenial, asks: isAsk, warnings: (row: Row) => row.warning !== undefined }

export function matcherFor({ text, only, point, hook, tool }: Filter): (row: Row) => boolean {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean)
  return (row) => {
    if (only && !KINDS_OF_ROW[only](row)) return false
    if ((point && row.point !== point) || (hook && row.hook !== hook) || (tool && row.tool !== tool)) return false
    if (!words.length) return true
    const cells = [row.point, row.hook, row.tool, row.target, row.decision, row.reason, row.callId, row.session]
    const searched = cells.join('\n').toLowerCase()
    return words.every((word) => searched.includes(word))
  }
}

function choicesOf(entries: Entry[], column: keyof Page['choices']): string[] {
  const values = new Set<string>()
  for (const { row } of entries) if (row[column] && values.size < MAX_CHOICES) values.add(row[column])
  return [...values].sort()
}

/** `matches` is newest first, and the bars oldest first. */
function stripOf(entries: Entry[], matches: Row[]): Bar[] {
  const bars: Bar[] = []
  let index = matches.length - 1
  let turn: number | undefined
  entries.forEach(({ row }, position) => {
    const slot = Math.floor((position * Math.min(MAX_BARS, entries.length)) / entries.length)
    const { time } = row
    bars[slot] ??= { time, turn: row.turn, rows: 0, startsTurn: false, compacted: false, first: index + 1, last: index }
    const bar = bars[slot]
    bar.rows++
    if (row.turn !== turn) Object.assign(bar, { startsTurn: true, turn: row.turn })
    turn = row.turn
    bar.compacted ||= row.kind === 'compaction'
    if (matches[index] !== row) return
    const tone = toneOf(row)
    if (!bar.loudest || TONES.indexOf(tone) > TONES.indexOf(bar.loudest.tone)) bar.loudest = { tone, index }
    bar.first = index--
  })
  return bars
}

/** Pages through a fixed list. Scrolling costs only the window: the rest is worked out once for each filter. */
export function createPager(entries: Entry[]): (query: Query) => Page {
  const counts = countRows(entries)
  const choices = {
    point: choicesOf(entries, 'point'),
    hook: choicesOf(entries, 'hook'),
    tool: choicesOf(entries, 'tool'),
  }
  let filtered: { key: string; matches: Row[]; strip: Bar[] } | undefined
  let summary: HookSummary[] | undefined

  return ({ filter, offset, limit, selectedId, withSummary }) => {
    const key = JSON.stringify(filter)
    if (filtered?.key !== key) {
      const matches = entries
        .map(({ row }) => row)
        .filter(matcherFor(filter))
        .reverse()
      filtered = { key, matches, strip: stripOf(entries, matches) }
    }
    const { matches, strip } = filtered
    const row = selectedId && entries.findLast(({ row }) => row.id === selectedId)?.row
    return {
      counts,
      choices,
      strip,
      total: matches.length,
      offset,
      rows: matches.slice(offset, offset + limit),
      selected: row ? { row, index: matches.indexOf(row) } : undefined,
      summary: withSummary ? (summary ??= summarizeHooks(entries)) : undefined,
    }
  }
}
