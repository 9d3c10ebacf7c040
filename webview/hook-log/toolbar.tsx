import type { JSX } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import type { Filter } from '../../dsh-plugin/core/hook-log/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { Saved, View } from './messages.ts'
import { Icon, TONE_ICONS } from './parts.tsx'
import { focusTable } from './table.tsx'

interface Props {
  view: View
  filter: Filter
  tab: Saved['tab']
  onFilter: (filter: Filter) => void
  onTab: (tab: Saved['tab']) => void
}

function Search({ filter, onFilter }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const find = event.key === 'f' && (event.ctrlKey || event.metaKey)
      if (!find && (event.key !== '/' || event.target === input.current)) return
      event.preventDefault()
      input.current?.focus()
      input.current?.select()
    }
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [])
  return (
    <label class="search">
      <Icon name="search" />
      <input
        ref={input}
        type="text"
        spellcheck={false}
        value={filter.text}
        placeholder={t('Search')}
        aria-label={t('Search commands, paths and reasons')}
        onInput={({ currentTarget }) => onFilter({ ...filter, text: currentTarget.value })}
        onKeyDown={({ key, isComposing }) => {
          // An input method uses these keys to pick a candidate.
          if (isComposing) return
          if (key === 'Escape') onFilter({ ...filter, text: '' })
          if (key === 'ArrowDown' || key === 'Enter') focusTable()
        }}
      />
    </label>
  )
}

function Filters(props: Props): JSX.Element {
  const { view, filter, onFilter } = props
  const isLog = view.about.kind === 'log'
  const kinds = [
    ['denials', 'denied', isLog ? t('Denied') : t('Would deny')],
    ['asks', 'asked', isLog ? t('Asked') : t('Would ask')],
    ['warnings', 'warning', t('Silent failures')],
  ] as const
  const columns = [
    ['point', t('All points')],
    ['hook', isLog ? t('All hooks') : t('All rules')],
    ['tool', t('All tools')],
  ] as const
  return (
    <>
      <Search {...props} />
      {kinds.slice(0, isLog ? 3 : 2).map(([only, tone, label]) => (
        <button
          class={`toggle ${view.counts[only] ? tone : 'plain'}`}
          title={label}
          aria-label={`${label} ${view.counts[only]}`}
          aria-pressed={filter.only === only}
          onClick={() => onFilter({ ...filter, only: filter.only === only ? undefined : only })}
        >
          <Icon name={TONE_ICONS[tone]} />
          <span class="label">{label}</span>
          <span class="count">{view.counts[only]}</span>
        </button>
      ))}
      {columns.slice(isLog ? 0 : 1).map(([column, all]) => (
        <span class={filter[column] ? 'select active' : 'select'}>
          <select
            aria-label={all}
            value={filter[column] ?? ''}
            onChange={({ currentTarget }) => onFilter({ ...filter, [column]: currentTarget.value || undefined })}
          >
            <option value="">{all}</option>
            {view.choices[column].map((value) => (
              <option value={value}>{value}</option>
            ))}
          </select>
          <Icon name="chevron-down" />
        </span>
      ))}
    </>
  )
}

export function Toolbar(props: Props): JSX.Element {
  const tabs = [
    ['timeline', props.view.about.kind === 'log' ? t('Timeline') : t('Calls')],
    ['summary', t('Summary')],
  ] as const
  return (
    <div class="toolbar">
      <div class="tabs" role="tablist">
        {tabs.map(([name, label]) => (
          <button role="tab" aria-selected={props.tab === name} onClick={() => props.onTab(name)}>
            {label}
          </button>
        ))}
      </div>
      {props.tab === 'timeline' && <Filters {...props} />}
    </div>
  )
}
