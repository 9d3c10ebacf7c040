// The part of Everything's search syntax that the built-in index understands.
import { SearchFailure } from '../failure.ts'
import { SUBSTRING, type Matcher, type Query } from './model.ts'

export interface Term {
  text: string
  negated: boolean
}

/** Every group must match, through any of its terms: as in Everything, `|` binds tighter than a space. */
type Groups = Term[][]

const TOKENS = /\||(?:"[^"]*"|[^\s"|])+/g
const FOREIGN_SYNTAX = /^!*(?![a-z]:\/)[\w-]+:|[<>]|\{.*,.*\}/i

export const hasWildcard = (text: string): boolean => /[*?]/.test(text)

/** The query without its quoted text. It refuses a quote or a `|` that lacks its other half. */
export function operatorsOf(text: string): string {
  const bare = text.replace(/"[^"]*"/g, '_')
  if (/"|(^|\|)\s*(\||$)/.test(bare)) throw new SearchFailure('unbalanced-query')
  return bare
}

export function parseSyntax(query: Query): Groups {
  operatorsOf(query.text)
  const groups: Groups = []
  let previous = ''
  for (const token of query.text.match(TOKENS) ?? []) {
    if (token !== '|') {
      if (FOREIGN_SYNTAX.test(operatorsOf(token))) throw new SearchFailure('unsupported-syntax', token)
      const marks = token.search(/[^!]|$/)
      const text = query.comparable(token.slice(marks).replaceAll('"', ''))
      if (!text) throw new SearchFailure('unbalanced-query')
      if (previous !== '|') groups.push([])
      groups.at(-1)!.push({ text, negated: marks % 2 === 1 })
    }
    previous = token
  }
  return groups
}

/** The text of a term as a pattern for a whole name or a whole path. */
export function wholePattern(text: string): string {
  if (!hasWildcard(text)) return `*${text}*`
  if (!text.includes('/') || text.startsWith('*')) return text
  return `**/${text.replace(/^\//, '')}`
}

function wildcardExpression(pattern: string): RegExp {
  const [first, ...rest] = pattern
    .split(/\*+/)
    .map((piece) => piece.replace(/[$()+.[\\\]^{|}]/g, '\\$&').replaceAll('?', '.'))
  const stars = pattern.match(/\*+\/?/g) ?? []
  const sources = rest.map((piece, index) => {
    // As in a glob, `**/` also stands for no folder at all.
    const source = stars[index]!.endsWith('**/') ? `(?<=/|^(?!/))${piece.slice(1)}` : piece
    // The earliest place is always the best one, so a lookahead rules out backtracking.
    return index < rest.length - 1 ? `(?=(.*?${source}))\\${index + 1}` : `.*${source}`
  })
  return new RegExp(`^${first}${sources.join('')}$`, 'su')
}

/** Every match has the same tier. A term with a `/` is tried on the full path. */
export function syntaxMatcher(groups: Groups): Matcher {
  const tests = groups.map((terms) =>
    terms.map(({ text, negated }) => ({
      negated,
      onPath: text.includes('/'),
      pattern: wildcardExpression(wholePattern(text)),
    })),
  )
  // A path costs far more to make than a name, so it is asked for last.
  tests.sort((a, b) => Number(a.some(({ onPath }) => onPath)) - Number(b.some(({ onPath }) => onPath)))
  return (name, folder) =>
    tests.every((terms) =>
      terms.some(({ negated, onPath, pattern }) => pattern.test(onPath ? folder() + name : name) !== negated),
    )
      ? SUBSTRING
      : undefined
}
