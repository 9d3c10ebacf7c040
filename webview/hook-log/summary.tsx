import type { JSX } from 'preact'
import { formatDuration, formatTally, toneOf } from '../../dsh-plugin/core/hook-log/format.ts'
import type { HookSummary } from '../../dsh-plugin/core/hook-log/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { Empty, Icon, TONE_ICONS } from './parts.tsx'

function Decisions({ decisions, runs, most }: HookSummary & { most: number }): JSX.Element {
  const parts = Object.entries(decisions).map(([decision, count]) => ({ decision, count, tone: toneOf({ decision }) }))
  parts.sort((a, b) => b.count - a.count)
  return (
    <div class="shares">
      <span class="share-track" aria-hidden="true">
        <span class="share-bar" style={{ width: `${(100 * runs) / most}%` }}>
          {parts.map(({ count, tone }) => (
            <span class={tone} style={{ flexGrow: count }} />
          ))}
        </span>
      </span>
      {parts.map(({ decision, count, tone }) => (
        <span class={`decision ${tone}`}>
          <Icon name={TONE_ICONS[tone]} /> {decision} ×{count}
        </span>
      ))}
    </div>
  )
}

interface Props {
  hooks?: HookSummary[]
  /** An audit has no exit codes or durations. */
  timed: boolean
  onPick: (hook: HookSummary) => void
}

export function Summary({ hooks, timed, onPick }: Props): JSX.Element | null {
  if (!hooks) return null
  if (!hooks.length) return <Empty icon="inbox" text={t('No hook ran.')} />
  return (
    <div class="summary">
      <table class={timed ? undefined : 'untimed'}>
        <thead>
          <tr>
            <th>{t('Rule or matcher')}</th>
            <th>{t('Hook point')}</th>
            <th class="number">{t('Runs')}</th>
            <th>{t('Decisions')}</th>
            <th class="timed">{t('Exit codes')}</th>
            <th class="timed number">{t('Silent failures')}</th>
            <th class="timed number">p50</th>
            <th class="timed number">p95</th>
          </tr>
        </thead>
        <tbody>
          {hooks.map((hook) => (
            <tr>
              <td class="hook" title={hook.source}>
                <Icon name={hook.source === 'bridle' ? 'shield' : 'plug'} />
                <button class="link" onClick={() => onPick(hook)}>
                  {hook.hook ?? '?'}
                </button>
              </td>
              <td>{hook.point}</td>
              <td class="number">{hook.runs}</td>
              <td>
                <Decisions {...hook} most={hooks[0]!.runs} />
              </td>
              <td class="timed">{formatTally(hook.exitCodes)}</td>
              <td class="timed number">
                {hook.warnings > 0 && (
                  <span class="decision warning">
                    <Icon name="warning" /> {hook.warnings}
                  </span>
                )}
              </td>
              <td class="timed number">{formatDuration(hook.p50Ms)}</td>
              <td class="timed number">{formatDuration(hook.p95Ms)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
