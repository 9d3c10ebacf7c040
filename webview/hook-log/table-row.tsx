import type { JSX } from 'preact'
import {
  explainGap,
  formatClock,
  formatDay,
  formatDuration,
  formatMoment,
  toneOf,
} from '../../dsh-plugin/core/hook-log/format.ts'
import type { Row } from '../../dsh-plugin/core/hook-log/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { editor } from './editor.ts'
import { Decision, Icon } from './parts.tsx'

export const FileLink = ({ row, text, tabIndex }: { row: Row; text?: string; tabIndex?: number }): JSX.Element => (
  <button
    class="link path"
    tabIndex={tabIndex}
    title={t('Open {0}', row.path ?? '')}
    onClick={() => editor.postMessage({ type: 'openFile', id: row.id })}
  >
    {text}
  </button>
)

export function Headings({ isAudit }: { isAudit: boolean }): JSX.Element {
  const headings = {
    time: t('Time'),
    point: isAudit ? t('Session') : t('Hook point'),
    hook: isAudit ? t('Rule') : t('Rule or matcher'),
    tool: t('Tool'),
    target: t('Command or path'),
    verdict: isAudit ? t('Today') : t('Decision'),
    duration: t('Duration'),
  }
  return (
    <div class="row headings" role="row" aria-rowindex={1}>
      {Object.entries(headings).map(([column, heading]) => (
        <span class={column} role="columnheader">
          {heading}
        </span>
      ))}
    </div>
  )
}

function Cells({ row }: { row: Row }): JSX.Element {
  if (row.gap || row.kind === 'compaction')
    return (
      <span class="mark" role="gridcell">
        <Icon name={row.gap ? 'debug-disconnect' : 'fold'} />
        {row.gap ? explainGap(row.gap) : t('Context compacted')}
      </span>
    )
  return (
    <>
      <span class="point" role="gridcell" title={row.session ?? row.point}>
        {row.session ?? row.point}
      </span>
      <span
        class={row.source === 'bridle' && row.hook === 'guard' ? 'hook routine' : 'hook'}
        role="gridcell"
        title={[row.source, row.hook].filter(Boolean).join(' · ')}
      >
        {row.source && <Icon name={row.source === 'bridle' ? 'shield' : 'plug'} />}
        {row.hook}
      </span>
      <span class="tool" role="gridcell" title={row.tool}>
        {row.nested && <Icon name="indent" label={t('Called from run_code')} />}
        {row.tool}
      </span>
      <span class="target" role="gridcell" title={row.target}>
        {row.path ? (
          <FileLink row={row} text={row.target} tabIndex={-1} />
        ) : (
          (row.target ?? (
            <span class="said" data-point={row.point}>
              {row.reason}
            </span>
          ))
        )}
      </span>
      <span class="verdict" role="gridcell">
        <Decision row={row} />
        {row.dependsOnFiles && <span class="tag">{t("today's files")}</span>}
        {row.unverified && <span class="tag">{t('unverified')}</span>}
      </span>
      <span class="duration" role="gridcell">
        {formatDuration(row.durationMs)}
      </span>
    </>
  )
}

interface Props {
  row: Row
  index: number
  selected: boolean
  /** The row below it belongs to an earlier turn. */
  startsTurn: boolean
  onSelect: () => void
}

export const TableRow = ({ row, index, selected, startsTurn, onSelect }: Props): JSX.Element => (
  <div
    id={`row-${index}`}
    class={`row is-${toneOf(row)}${startsTurn ? ' starts-turn' : ''}`}
    role="row"
    aria-rowindex={index + 2}
    aria-selected={selected}
    onClick={onSelect}
  >
    <span class="time" role="gridcell" title={`${formatMoment(row.time)} · ${t('Turn {0}', row.turn)}`}>
      {row.session === undefined
        ? formatClock(row.time)
        : `${formatDay(row.time).slice(5)} ${formatClock(row.time).slice(0, 5)}`}
    </span>
    <Cells row={row} />
  </div>
)
