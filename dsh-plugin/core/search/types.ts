import type { Settings } from '../config/index.ts'
import type { Homes } from '../paths/index.ts'
import type { Problem } from './problems.ts'
import type { Query } from './query/model.ts'
import type { Ranking } from './query/rank.ts'

/** Who is searching. */
export interface Place {
  homes: Homes
  workspaces: string[]
}

/** A place with its settings read and its paths made absolute, ready to cross into the worker. */
export interface Setup extends Place {
  /** The workspaces, then the roots that the user added. */
  roots: string[]
  settings: Settings['search']
}

export interface SearchRequest {
  query: string
  /** Absolute folders to stay in. Without them, everything that is indexed is searched. */
  within?: string[]
  limit: number
  skipNoise: boolean
  caseSensitive: boolean
  content: boolean
  /** How many milliseconds to wait for a first build, and for the check for changes. */
  wait: { build: number; refresh: number }
}

/** A search as a back end gets it. It offers its hits to `ranking`. */
export interface Job {
  setup: Setup
  request: SearchRequest
  query: Query
  ranking: Ranking
  signal?: AbortSignal
}

export interface Hit {
  path: string
  name: string
  isDir: boolean
}

export interface Progress {
  root: string
  files: number
}

type Backend = 'everything' | 'builtin'

/** What the back ends say about an answer. `P` is a problem as a code, or put into words. */
export interface Coverage<P> {
  /** The folders that were searched; `*` is all that Everything indexes. */
  roots: string[]
  /** Roots that are left out because their first build still runs. */
  indexing?: Progress[]
  /** The check for changes has not ended, so the newest files may be missing. */
  refreshing?: true
  /** The first few folders under `roots` that the index stays out of or cannot read. */
  skipped?: string[]
  /** What kept a back end or a root out of this answer. */
  warning?: P
}

export interface Found<P> extends Coverage<P> {
  hits: Hit[]
  /** More hits exist. */
  truncated: boolean
  backend: Backend
}

/** With `error`, nothing was searched. */
export type SearchAnswer = Omit<Found<Problem>, 'backend'> & { backend?: Backend } & Partial<Problem>

export interface IndexStatus {
  root: string
  /** `saved` is on disk but not in memory; `unbuilt` is built by the first search. */
  state: 'unbuilt' | 'indexing' | 'saved' | 'ready' | 'missing'
  files: number
  folders: number
  bytes: number
  /** Since the last full build. */
  ageMs?: number
  watchedFolders: number
  skippedFolders: number
}

export interface Health {
  backend: Backend
  esPath: string | null
  instance?: string
  indexes: IndexStatus[]
}

/** `reachable` says that searches are answered; `error` says why Everything is not the one to answer. */
export type SearchStatus = Health & { reachable: boolean; hint: string } & Partial<Problem>
