// The one query model: both back ends decide with it what matches, and how well.
import { MAX_QUERY_LENGTH, SearchFailure } from '../failure.ts'
import { fold } from './fold.ts'

export interface Query {
  /** With `/` between folders on every platform. */
  text: string
  /** It holds `*` or `?`, so it is search syntax and no literal text. */
  isSyntax: boolean
  caseSensitive: boolean
  /** Brings a name or a path into the form in which it is compared. */
  comparable: (text: string) => string
}

export const EXACT = 0
export const PREFIX = 1
export const SUBSTRING = 2
/** Everything found it by its looser rules, as when it ignores an accent. */
export const LOOSE = 3

/** The tier of a file, or undefined when it does not match. Both arguments are comparable; the folder ends in `/`. */
export type Matcher = (name: string, folder: () => string) => number | undefined

export function parseQuery(typed: string, caseSensitive: boolean, separator: string): Query {
  if (!typed.trim()) throw new SearchFailure('empty-query')
  if (typed.length > MAX_QUERY_LENGTH) throw new SearchFailure('query-too-long')
  const slashed = (text: string): string => (separator === '/' ? text : text.replaceAll(separator, '/'))
  return {
    // No full path holds `./` or `~/`, which only say where it starts.
    text: slashed(typed.normalize()).replace(/^(~|\.\.?)(\/\.\.?)*\//, '/'),
    isSyntax: /[*?]/.test(typed),
    caseSensitive,
    comparable: (text) => slashed(caseSensitive ? text.normalize() : fold(text)),
  }
}

/** Splits after the last `/`. */
export function splitFolder(text: string): [folder: string, name: string] {
  const cut = text.lastIndexOf('/') + 1
  return [text.slice(0, cut), text.slice(cut)]
}

/** Literal text is part of the name or, when it holds a `/`, of the full path. */
export function literalMatcher(query: Query): Matcher {
  const text = query.comparable(query.text)
  const [parent, start] = splitFolder(text)
  return (name, folder) => {
    if (start && name.startsWith(start) && (!parent || folder().endsWith(parent)))
      return name === start ? EXACT : PREFIX
    return (parent ? folder() : name).includes(text) ? SUBSTRING : undefined
  }
}
