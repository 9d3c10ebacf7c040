// The worker's side of one viewer: it holds the rows, and answers with a page or one row's details.
import { setImmediate as pause } from 'node:timers/promises'
import type { Verdict } from '../guard/index.ts'
import type { Homes } from '../paths/index.ts'
import { maskSecrets } from '../secrets/index.ts'
import { BridleError, errorMessage, t } from '../text/index.ts'
import { auditSession, countUnguarded, judgeToday, workspaceOf } from './audit.ts'
import type { RecordedCall } from './calls.ts'
import { readCall, readDetails, type Details } from './details.ts'
import { followLog } from './follow.ts'
import type { Activity } from './format.ts'
import { logsAt } from './locate.ts'
import { readHeader, withLog } from './log-file.ts'
import { createPager, matcherFor, type Filter, type Page, type Query } from './page.ts'
import { LogReader, type Reading } from './reader.ts'
import type { Entry, Header, Row } from './rows.ts'
import { inScope, type Scope } from './scope.ts'
import { loadDecoder } from './zstd.ts'

/** One log, followed; or an audit of the logs at or below a path. */
export type Source = { kind: 'log'; path: string } | { kind: 'audit'; path: string; scope?: Scope }

export type About =
  | ({ kind: 'log'; partial: boolean; title?: string; header?: Header; unguardedCalls?: number } & Activity)
  | { kind: 'audit'; partial: boolean; sessions: number; calls: number; unreadable: number }

export type ViewerEvent = { type: 'changed' } | { type: 'failed'; message: string }

/** The log that a row came from. */
export interface Origin {
  file: string
  workspace: string
  rowId: string
}

export interface ViewerService {
  /** Undefined until the first rows are read. */
  page(query: Query): (Page & { about: About }) | undefined
  row(id: string): Origin & { row: Row; directory: string }
  details(id: string): Details
  /** Unmasked, for the guard alone. */
  call(id: string): RecordedCall
  replay(id: string): Promise<Verdict>
  /** JSON lines, oldest first. */
  exportRows(filter: Filter): string
}

const PROGRESS_MS = 150

export function serveViewer(source: Source, homes: Homes, emit: (event: ViewerEvent) => void): ViewerService {
  let shown: { about: About; entries: Entry[]; originOf(entry: Entry): Origin } | undefined
  let pager: ReturnType<typeof createPager> | undefined
  const onError = (error: unknown): void => emit({ type: 'failed', message: errorMessage(error) })

  function show(next: typeof shown): void {
    shown = next
    pager = undefined
    emit({ type: 'changed' })
  }

  function showReading({ entries, file, ...state }: Reading, unguardedCalls?: number): void {
    const workspace = workspaceOf(state)
    const header = state.header && { ...state.header, cwd: state.header.cwd && maskSecrets(state.header.cwd) }
    show({
      about: { kind: 'log', ...state, header, unguardedCalls },
      entries,
      originOf: ({ row }) => ({ file, workspace, rowId: row.id }),
    })
  }

  async function audit(scope: Scope): Promise<void> {
    await loadDecoder()
    const about = { kind: 'audit' as const, sessions: 0, calls: 0, unreadable: 0 }
    const origins = new Map<Entry, Origin>()
    let shownAt = -Infinity
    function showFindings(partial: boolean): void {
      const entries = [...origins.keys()].sort((a, b) => a.row.time - b.row.time)
      show({ about: { ...about, partial }, entries, originOf: (entry) => origins.get(entry)! })
      shownAt = performance.now()
    }
    for (const file of logsAt(source.path)) {
      if (performance.now() - shownAt > PROGRESS_MS) showFindings(true)
      await pause()
      try {
        if (!inScope(readHeader(file), scope)) continue
        const reading = await new LogReader(file).read()
        const { judged, findings } = await auditSession(reading, homes)
        about.sessions += Math.sign(judged)
        about.calls += judged
        if (reading.entries.some(({ row }) => row.gap)) about.unreadable++
        for (const entry of findings) {
          origins.set(entry, { file, workspace: workspaceOf(reading), rowId: entry.row.id })
          entry.row.id = `${reading.header?.id}/${entry.row.id}`
        }
      } catch {
        about.unreadable++
      }
    }
    showFindings(false)
  }

  function find(id: string): Origin & { entry: Entry } {
    const entry = shown?.entries.findLast(({ row }) => row.id === id)
    if (!entry) throw new BridleError('no-row', t('This row is no longer in the log.'))
    return { entry, ...shown!.originOf(entry) }
  }

  if (source.kind === 'audit') audit(source.scope).catch(onError)
  else
    followLog(source.path, {
      onReading: async (reading) => showReading(reading, await countUnguarded(reading.entries)),
      onPreview: showReading,
      onError,
    })

  return {
    call(id) {
      const { file, entry } = find(id)
      return withLog(file, (log) => readCall(log, entry))
    },
    page: (query) => shown && { ...(pager ??= createPager(shown.entries))(query), about: shown.about },
    row(id) {
      const { entry, ...origin } = find(id)
      return { ...origin, row: entry.row, directory: entry.call?.directory ?? origin.workspace }
    },
    details(id) {
      const { file, entry } = find(id)
      return readDetails(file, entry, homes.dshHome)
    },
    replay(id) {
      const { file, entry, workspace } = find(id)
      const call = withLog(file, (log) => readCall(log, entry))
      return judgeToday(call, { homes, workspace, directory: entry.call?.directory })
    },
    exportRows(filter) {
      const rows = (shown?.entries ?? []).map(({ row }) => row).filter(matcherFor(filter))
      return rows.map((row) => `${JSON.stringify(row)}\n`).join('')
    },
  }
}
