import type { JSX } from 'preact'
import { formatClock, formatMoment } from '../../dsh-plugin/core/hook-log/format.ts'
import type { Bar } from '../../dsh-plugin/core/hook-log/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { Icon } from './parts.tsx'

const MAX_TURN_MARKS = 12

/** A long session has too many turns to mark them all. */
function markedTurns(bars: Bar[]): Set<Bar> {
  const marked = new Set<Bar>()
  let free = 0
  bars.forEach((bar, slot) => {
    if (!bar.startsTurn || slot < free) return
    marked.add(bar)
    free = slot + Math.max(2, Math.floor(bars.length / MAX_TURN_MARKS))
  })
  return marked
}

interface Props {
  bars: Bar[]
  /** The selected row's place in the table. */
  selected?: number
  onPick: (index: number) => void
}

/** A map of the session for the pointer. Everything in it is also in the table. */
export function Strip({ bars, selected = -1, onPick }: Props): JSX.Element {
  const marked = markedTurns(bars)
  const [first, last] = [bars[0]!, bars.at(-1)!]
  return (
    <div class="strip" role="img" aria-label={t('Timeline of turns {0} to {1}', first.turn, last.turn)}>
      <time>{formatClock(first.time)}</time>
      <div class="bars">
        {bars.map((bar) => {
          const { loudest, compacted } = bar
          const current = bar.first <= selected && selected <= bar.last
          const hint = [t('Turn {0}', bar.turn), formatMoment(bar.time), compacted && t('Context compacted')]
          return (
            <div
              class={['slot', marked.has(bar) && 'turn', current && 'current'].filter(Boolean).join(' ')}
              title={hint.filter(Boolean).join(' · ')}
              onClick={() => loudest && onPick(loudest.index)}
            >
              {marked.has(bar) && <span class="turn-name">{t('Turn {0}', bar.turn)}</span>}
              {compacted && <Icon name="fold" />}
              {!(compacted && bar.rows === 1) && <span class={`bar ${loudest?.tone ?? 'hidden'}`} />}
            </div>
          )
        })}
      </div>
      <time>{formatClock(last.time)}</time>
    </div>
  )
}
