import type { VNode } from 'preact'
import { formatShare } from '../../dsh-plugin/core/imports/format.ts'
import { formatBytes, t } from '../../dsh-plugin/core/text/index.ts'
import type { Row, Send, View } from './protocol.ts'

const COLOURS = 6

const everyRow = (rows: Row[]): Row[] => rows.flatMap((row) => [row, ...everyRow(row.children)])

/** The rows that take from the budget, in the order in which they do, each with the class that colours it. */
export function colourRows(rows: Row[]): Map<Row, string> {
  const given = everyRow(rows).filter(({ bytes }) => bytes !== undefined)
  return new Map(given.sort((a, b) => a.id - b.id).map((row, index) => [row, `colour-${index % COLOURS}`]))
}

export function BudgetBar({ view, colours, send }: { view: View; colours: Map<Row, string>; send: Send }): VNode {
  const { used, budget } = view
  const summary = t('{0} of {1} used ({2})', formatBytes(used), formatBytes(budget), formatShare(used, budget))
  return (
    <>
      <div class="bar" role="img" aria-label={summary}>
        {Array.from(colours, ([{ id, label, bytes = 0 }, colour]) => (
          <span
            key={id}
            class={colour}
            style={{ width: `${bytes && (100 * bytes) / budget}%` }}
            title={`${label}: ${formatBytes(bytes)} (${formatShare(bytes, budget)})`}
            onClick={() => send({ kind: 'open', id })}
          />
        ))}
      </div>
      <p class="figures">
        <span>{summary}</span>
        <span class="quiet">{t('{0} left', formatBytes(budget - used))}</span>
      </p>
    </>
  )
}
