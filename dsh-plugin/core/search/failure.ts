export const MAX_QUERY_LENGTH = 1000
export const MAX_FILES = 10_000_000

export type FailureCode =
  | 'empty-query'
  | 'query-too-long'
  | 'unbalanced-query'
  | 'unsupported-syntax'
  | 'quotes-in-wsl'
  | 'content-needs-everything'
  | 'content-needs-root'
  | 'root-not-found'
  | 'root-not-indexed'
  | 'root-unreadable'
  | 'too-many-files'
  | 'indexing'
  | 'es-not-found'
  | 'es-path-wrong'
  | 'es-is-everything'
  | 'es-cannot-start'
  | 'es-too-old'
  | 'everything-not-running'
  | 'everything-timeout'
  | 'everything-failed'
  | 'search-failed'

/** A failure as plain data. The worker has no translations, so the caller's thread puts it into words. */
export interface Failure {
  code: FailureCode
  /** The path, term or program output that it concerns. */
  subject: string
}

export class SearchFailure extends Error {
  readonly failure: Failure

  constructor(code: FailureCode, subject = '') {
    super(`${code} ${subject}`)
    this.failure = { code, subject }
  }
}

export const failureOf = (error: unknown): Failure =>
  error instanceof SearchFailure ? error.failure : { code: 'search-failed', subject: String(error) }
