import type { JSX } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Filter } from '../../dsh-plugin/core/hook-log/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { DetailPane } from './details.tsx'
import { editor, useMessages } from './editor.ts'
import { Header } from './header.tsx'
import type { Saved, View } from './messages.ts'
import { Empty, Notice } from './parts.tsx'
import { Strip } from './strip.tsx'
import { Summary } from './summary.tsx'
import { ROW_HEIGHT, Table } from './table.tsx'
import { Toolbar } from './toolbar.tsx'

export const NO_FILTER: Filter = { text: '' }
/** Rows are fetched in blocks, with one to spare on each side of the screen. */
const BLOCK = 20

function Nothing({ view, clear }: { view: View; clear?: () => void }): JSX.Element {
  if (view.about.partial) return <Empty icon="loading codicon-modifier-spin" text={t('Reading…')} />
  if (clear)
    return (
      <Empty icon="filter" text={t('No row matches the filters.')}>
        <button class="button" onClick={clear}>
          {t('Clear Filters')}
        </button>
      </Empty>
    )
  if (view.about.kind === 'log')
    return <Empty icon="inbox" text={t('This session has no hook decisions or tool calls.')} />
  return view.about.calls ? (
    <Empty icon="pass" text={t("Today's rules would have stopped none of these calls.")} />
  ) : (
    <Empty icon="inbox" text={t('There is nothing to audit: no recorded tool call went past the guard unseen.')} />
  )
}

/** `reveal` scrolls to the row that `initial` selects. */
export function App({ initial, reveal }: { initial: Saved; reveal: boolean }): JSX.Element {
  const [saved, setSaved] = useState(initial)
  const [view, setView] = useState<View>()
  const [failure, setFailure] = useState<string>()
  /** A row that the table should select and scroll to: by its place, or the selected one once its place is known. */
  const [goal, setGoal] = useState<number | 'selected' | undefined>(reveal ? 'selected' : undefined)
  const { filter, tab, selectedId, scrollTop } = saved
  const update = (change: Partial<Saved>): void => setSaved((before) => ({ ...before, ...change }))
  const setFilter = (next: Filter): void => update({ filter: next, scrollTop: 0 })
  const rowsSeen = useRef<number>(undefined)

  useMessages((message) => {
    if (message.type === 'failed') setFailure(message.message)
    if (message.type !== 'view') return
    setView(message.view)
    setFailure(undefined)
    // New rows come in at the top. Someone who has scrolled down keeps their place.
    const added = message.view.total - (rowsSeen.current ?? Infinity)
    rowsSeen.current = message.view.about.partial ? undefined : message.view.total
    if (added > 0) setSaved((now) => (now.scrollTop ? { ...now, scrollTop: now.scrollTop + added * ROW_HEIGHT } : now))
  })
  useLayoutEffect(() => editor.setState(saved), [saved])

  const offset = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT / BLOCK) - 1) * BLOCK
  const limit = Math.ceil(Math.max(screen.height, innerHeight) / ROW_HEIGHT) + 3 * BLOCK
  useLayoutEffect(() => {
    editor.postMessage({ type: 'query', query: { filter, offset, limit, selectedId, withSummary: tab === 'summary' } })
  }, [filter, offset, selectedId, tab])

  if (!view)
    return failure ? (
      <Empty icon="error" text={failure} />
    ) : (
      <Empty icon="loading codicon-modifier-spin" text={t('Reading…')} />
    )

  const isFiltered = Object.values(filter).some(Boolean)
  const isAudit = view.about.kind === 'audit'
  const selected = selectedId === undefined ? undefined : view.selected?.row
  function showRow(index: number): void {
    update({ tab: 'timeline' })
    setGoal(index)
  }
  return (
    <>
      <Header
        view={view}
        filter={filter}
        showOnly={(only) => update({ filter: { text: '', only }, tab: 'timeline', scrollTop: 0 })}
      />
      {failure && <Notice icon="error" tone="denied" text={failure} />}
      {!isAudit && view.strip.length > 0 && (
        <Strip bars={view.strip} selected={selected && view.selected?.index} onPick={showRow} />
      )}
      <Toolbar view={view} filter={filter} tab={tab} onFilter={setFilter} onTab={(next) => update({ tab: next })} />
      {tab === 'summary' ? (
        <Summary
          hooks={view.summary}
          timed={!isAudit}
          onPick={({ point, hook }) => update({ filter: { text: '', point, hook }, tab: 'timeline', scrollTop: 0 })}
        />
      ) : (
        <main>
          {view.total ? (
            <Table
              view={view}
              selectedId={selectedId}
              scrollTop={scrollTop}
              goal={goal}
              onGoal={setGoal}
              onChange={update}
            />
          ) : (
            <Nothing view={view} clear={isFiltered ? () => setFilter(NO_FILTER) : undefined} />
          )}
          {selected && <DetailPane row={selected} onClose={() => update({ selectedId: undefined })} />}
        </main>
      )}
    </>
  )
}
