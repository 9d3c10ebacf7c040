// Writes a query in Everything's syntax.
import { SearchFailure } from '../failure.ts'
import { NOISE_FOLDERS } from '../query/fold.ts'
import { EXACT, PREFIX, splitFolder, type Query } from '../query/model.ts'
import { hasWildcard, operatorsOf, wholePattern } from '../query/syntax.ts'
import type { Machine } from './machine.ts'

type Anchor = '' | 'startwith:' | 'wfn:'

const backslashed = (text: string): string => text.replaceAll('/', '\\')

/**
 * A term that matches the text and nothing else. Quotes cannot hold a quote, and WSL escapes them in a way
 * that es.exe does not know; a regular expression in character codes needs neither quotes nor spaces.
 */
function literal({ isWsl }: Machine, text: string, field: '' | 'path:' | 'content:' = '', anchor: Anchor = ''): string {
  // A backslash makes Everything match the whole path by itself.
  if (!isWsl && !/["\p{Cc}]/u.test(text)) return `${anchor}${field === 'path:' ? '' : field}"${text}"`
  const coded = text.replace(
    /[^\w\P{ASCII}]/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  )
  return `regex:${field}${anchor && '^'}${coded}${anchor === 'wfn:' ? '$' : ''}`
}

/** Files below a Windows folder, or all files. */
export function scopeTerms(machine: Machine, root: string | undefined, withNoise: boolean): string[] {
  return [
    'file:',
    ...(root ? [literal(machine, root.replace(/\\?$/, '\\'), 'path:')] : []),
    ...(withNoise ? [] : NOISE_FOLDERS.map((name) => `!${literal(machine, `\\${name}\\`, 'path:')}`)),
  ]
}

/** `case:` goes on the user's terms alone, since the root may be spelled in any case. */
const cased = ({ caseSensitive }: Query, term: string): string => (caseSensitive ? `case:${term}` : term)

export const contentTerm = (machine: Machine, query: Query, typed: string): string =>
  cased(query, literal(machine, typed, 'content:'))

/** A Windows path holds none of these, and a colon only after its drive. */
export const canNameAFile = ({ text }: Query): boolean => !/["<>|\p{Cc}]|(?<!^[a-z]?):/iu.test(text)

/** The terms that select one tier of a literal query, with the tiers above it. */
export function literalTerms(machine: Machine, query: Query, tier: number): string[] {
  const [parent, start] = splitFolder(query.text)
  const anchor = tier === EXACT ? 'wfn:' : tier === PREFIX ? 'startwith:' : ''
  return [
    ...(parent ? [literal(machine, backslashed(machine.toWindows(query.text) ?? query.text), 'path:')] : []),
    ...(!parent || anchor ? [literal(machine, start, '', anchor)] : []),
  ].map((term) => cased(query, term))
}

/**
 * Everything tries a wildcard with a folder on the whole path, so `src/*.ts` gets `**` in front. There, a slash
 * after `**` would demand one more folder than a glob does.
 */
const fromAnyFolder = (term: string): string =>
  /^[^:]*\//.test(term) && hasWildcard(term) ? wholePattern(term).replaceAll('/**/', '/**') : term

/** The user's own syntax, in a group that it cannot close, so that no `|` in it reaches the root. */
export function syntaxTerms(machine: Machine, query: Query): string[] {
  const text = query.text.replace(/\s/g, ' ').trim()
  if (machine.isWsl && text.includes('"')) throw new SearchFailure('quotes-in-wsl')
  let depth = 0
  // After a function's colon, `<` and `>` compare, as in `size:>1mb`; after a modifier's, `<` opens a group.
  for (const [bracket] of operatorsOf(text).matchAll(/(?<!:)[<>]|(?<=(?:case|path|files?|regex|wfn|ww):)</gi))
    if ((depth += bracket === '<' ? 1 : -1) < 0) break
  if (depth !== 0) throw new SearchFailure('unbalanced-query')
  const terms = text.replace(/(?:"[^"]*"|[^ |<>!"])(?:"[^"]*"|[^ |<>"])*/g, fromAnyFolder)
  const group = cased(query, `<${backslashed(terms)}>`)
  // WSL would put quotes around an argument with a space.
  return machine.isWsl ? group.split(/ +/) : [group]
}
