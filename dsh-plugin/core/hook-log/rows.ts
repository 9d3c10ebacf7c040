/** Bytes of a log file. */
export interface Span {
  start: number
  end: number
}

/** Bytes that gave no records. */
export interface Gap extends Span {
  cause: 'damaged' | 'too-large' | 'torn'
}

/** A failure that DSH itself does not show. */
export type Warning = 'failed' | 'complained' | 'ignored' | 'no-result'

/** One line of the timeline. Its text is already masked. */
export interface Row {
  id: string
  /** A `call` row is a tool call for which no hook ran. */
  kind: 'hook' | 'call' | 'compaction' | 'gap'
  time: number
  turn: number
  point?: string
  handlerId?: string
  /** `bridle` for our guard, else the dialect of the hook. */
  source?: string
  /** Our guard's rule, or the matcher of another hook. */
  hook?: string
  decision?: string
  durationMs?: number
  exitCode?: number
  reason?: string
  tool?: string
  callId?: string
  /** The start of the command, path or other main argument, on one line. */
  target?: string
  /** The file that the call names. */
  path?: string
  /** Made from inside `run_code`. */
  nested?: boolean
  /** DSH's outcome, or `unanswered`. */
  approval?: string
  outcome?: 'ok' | 'error'
  warning?: Warning
  /** Read from a torn frame, which has no checksum. */
  unverified?: boolean
  gap?: Gap
  /** In an audit: the title of the call's session. */
  session?: string
  dependsOnFiles?: boolean
}

/** Where a record can be read again: its chunk, and the offset of its line in the chunk's text. */
export interface Place {
  chunk: Span
  line: number
}

/** A row, and the records behind it. */
export interface Entry {
  row: Row
  own: Place[]
  call?: CallRecords
}

export interface CallRecords {
  start?: Place
  directory?: string
  approvals: Place[]
  result?: Place
}

export interface Header {
  id: string
  version: number
  createdAt: number
  cwd?: string
  parentSession?: string
  isSubagent: boolean
  /** Formats 0 and 1: how many events a fork repeats. */
  seedLength: number
  /** Later formats: a marker ends the repeated events. */
  isSeeded: boolean
}
