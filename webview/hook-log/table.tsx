// A virtual table: only the fetched window of rows is in the page, inside a box as tall as all of them.
import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { editor } from './editor.ts'
import type { Saved, View } from './messages.ts'
import { Headings, TableRow } from './table-row.tsx'

/** As in table.css. */
export const ROW_HEIGHT = 24

export const focusTable = (): void => document.querySelector<HTMLElement>('.table')?.focus()

interface Props {
  view: View
  selectedId?: string
  scrollTop: number
  goal?: number | 'selected'
  onGoal: (goal: number | undefined) => void
  onChange: (change: Partial<Saved>) => void
}

export function Table({ view, selectedId, scrollTop, goal, onGoal, onChange }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null)
  const { rows, offset, total } = view
  const isAudit = view.about.kind === 'audit'
  const inWindow = rows.findIndex(({ id }) => id === selectedId)
  const elsewhere = view.selected && view.selected.row.id === selectedId ? view.selected.index : -1
  const current = inWindow < 0 ? elsewhere : offset + inWindow
  const rowsOnScreen = (): number => Math.floor(box.current!.clientHeight / ROW_HEIGHT) - 1

  function scrollTo(index: number): void {
    const top = Math.min(
      index * ROW_HEIGHT,
      Math.max(box.current!.scrollTop, (index + 1 - rowsOnScreen()) * ROW_HEIGHT),
    )
    onChange({ scrollTop: top })
  }

  useLayoutEffect(() => {
    if (Math.abs(box.current!.scrollTop - scrollTop) >= 1) box.current!.scrollTop = scrollTop
  }, [scrollTop, total])

  // The detail pane takes room from the table when it opens, which may hide the row that was picked.
  const paneOpen = selectedId !== undefined && view.selected !== undefined
  const wasOpen = useRef(paneOpen)
  useLayoutEffect(() => {
    if (paneOpen && !wasOpen.current && current >= 0) scrollTo(current)
    wasOpen.current = paneOpen
  }, [paneOpen])

  useLayoutEffect(() => {
    const index = goal === 'selected' ? current : Math.min(goal ?? -1, total - 1)
    if (index < 0) return
    scrollTo(index)
    const row = rows[index - offset]
    if (!row) return
    onChange({ selectedId: row.id })
    onGoal(undefined)
  }, [goal, view])

  function onScroll(): void {
    const { scrollTop: top, scrollHeight, clientHeight } = box.current!
    // While older rows are still being read, a restored place may lie below the end.
    const awaitsRows = view.about.partial && scrollTop > top && top + clientHeight >= scrollHeight - 1
    if (!awaitsRows) onChange({ scrollTop: top })
  }

  function onKeyDown(event: KeyboardEvent): void {
    const from = typeof goal === 'number' ? goal : current
    const page = rowsOnScreen()
    const moves: Record<string, number> = {
      ArrowDown: from + 1,
      ArrowUp: from - 1,
      PageDown: from + page,
      PageUp: from - page,
      Home: 0,
      End: total,
    }
    const to = moves[event.key]
    const copy = event.key === 'c' && (event.ctrlKey || event.metaKey) && getSelection()?.isCollapsed
    if (to !== undefined) onGoal(Math.max(0, Math.min(total - 1, to)))
    else if (event.key === 'Escape') onChange({ selectedId: undefined })
    else if (event.key === 'Enter') document.querySelector<HTMLElement>('.pane button')?.focus()
    else if (copy && selectedId) editor.postMessage({ type: 'copy', id: selectedId })
    else return
    event.preventDefault()
  }

  return (
    <div
      ref={box}
      class={isAudit ? 'table audit' : 'table'}
      role="grid"
      tabIndex={0}
      aria-label={t('Hook decisions, newest first')}
      aria-rowcount={total + 1}
      aria-activedescendant={inWindow < 0 ? undefined : `row-${current}`}
      onKeyDown={onKeyDown}
      onScroll={onScroll}
    >
      <Headings isAudit={isAudit} />
      <div role="rowgroup" style={{ height: `${total * ROW_HEIGHT}px`, paddingTop: `${offset * ROW_HEIGHT}px` }}>
        {rows.map((row, at) => (
          <TableRow
            key={row.id}
            row={row}
            index={offset + at}
            selected={at === inWindow}
            startsTurn={!isAudit && (rows[at + 1] ?? row).turn !== row.turn}
            onSelect={() => onChange({ selectedId: row.id })}
          />
        ))}
      </div>
    </div>
  )
}
