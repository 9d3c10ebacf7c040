import {
  aftermath,
  decisionLabel,
  explainCounts,
  formatDuration,
  formatMoment,
  formatTally,
  remarksOn,
  type Counts,
  type HookSummary,
  type Row,
} from '../../core/hook-log/index.ts'
import { t } from '../../core/text/index.ts'

/** Chinese characters take two columns. */
const widthOf = (text: string): number => text.length + (text.match(/[\u2e80-\u9fff\uff00-\uff60]/g)?.length ?? 0)
const pad = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - widthOf(text)))
const columns = (cells: (string | undefined)[], widths: number[]): string =>
  cells
    .map((cell = '', index) => pad(cell, widths[index] ?? 0))
    .join('  ')
    .trimEnd()

const indented = (text: string): string => text.replace(/^/gm, '    ')

/** Fixed widths, since `--follow` cannot know the rows to come. */
export function rowLines(row: Row): string {
  const moment = formatMoment(row.time)
  if (row.kind === 'compaction') return `${moment}  -- ${t('Context compacted')} --`
  const after = aftermath(row)
  const decision = after ? `${decisionLabel(row)} (${after})` : decisionLabel(row)
  const call = row.tool && `${row.tool}  ${row.target ?? ''}  [${row.callId}]`
  const cells = [moment, row.point, row.hook, decision, formatDuration(row.durationMs).padStart(7), call]
  const notes = [row.reason, ...remarksOn(row).map((remark) => `! ${remark}`)]
  return [columns(cells, [0, 16, 25, 14]), ...notes.flatMap((note) => (note ? indented(note) : []))].join('\n')
}

export function summaryLines(counts: Counts, hooks: HookSummary[]): string {
  const totals = explainCounts(counts)
  if (!hooks.length) return totals
  const table = [
    [t('Hook point'), t('Rule or matcher'), t('Runs'), t('Decisions'), t('Exit codes'), 'p50', 'p95'],
    ...hooks.map(({ point, hook = '', runs, decisions, exitCodes, p50Ms, p95Ms }) => [
      point,
      hook,
      String(runs),
      formatTally(decisions),
      formatTally(exitCodes),
      formatDuration(p50Ms),
      formatDuration(p95Ms),
    ]),
  ]
  const widths = table[0]!.map((_, index) =>
    table.reduce((widest, cells) => Math.max(widest, widthOf(cells[index]!)), 0),
  )
  return [...table.map((cells) => columns(cells, widths)), '', totals].join('\n')
}
