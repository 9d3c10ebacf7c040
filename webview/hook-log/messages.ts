import type { Verdict } from '../../dsh-plugin/core/guard/index.ts'
import type { About, Details, Filter, Page, Query, Source } from '../../dsh-plugin/core/hook-log/index.ts'

export type RowAction = 'allowOnce' | 'allowAlways' | 'copy' | 'createTask' | 'openFile' | 'openSession'

export type ToEditor =
  | { type: 'ready' }
  | { type: 'query'; query: Query }
  | { type: 'details' | 'replay' | RowAction; id: string }
  | { type: 'export'; filter: Filter }
  | { type: 'audit' }

export type View = Page & { about: About }

export type ToPage =
  | { type: 'start'; source: Source; select?: string }
  | { type: 'view'; view: View }
  | { type: 'details'; id: string; details: Details }
  | { type: 'verdict'; id: string; verdict: Verdict }
  | { type: 'failed'; message: string }

/** What survives a reload. The editor reads `source` to open the log again. */
export interface Saved {
  source: Source
  filter: Filter
  tab: 'timeline' | 'summary'
  selectedId?: string
  scrollTop: number
}
