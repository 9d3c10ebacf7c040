// Pieces of WHERE clauses. Users' text is only ever a bound value.
import { checkText } from './input.ts'
import type { Value } from './store/connection.ts'
import type { Caller } from './types.ts'

export type Condition = [sql: string, ...values: Value[]]

/** The projects to look in, where null stands for no project. The default is the caller's, and none. */
export type Scope = 'all' | (string | null)[]

export const allOf = (conditions: Condition[]): Condition => [
  conditions.map(([sql]) => sql).join(' AND '),
  ...conditions.flatMap(([, ...values]) => values),
]

export function inScope(caller: Caller, scope: Scope = [caller.project, null]): Condition {
  if (scope === 'all') return ['1']
  return [`project IN (${scope.map(() => '?').join()})`, ...scope.map((project) => project ?? '')]
}

/** LIKE ignores case only in ASCII, so a word with other cased letters is spelled out for the slower GLOB. */
function wordPattern(word: string): [operator: string, pattern: string] {
  const cased = (letter: string): boolean => letter.toLowerCase() !== letter.toUpperCase()
  const letters = Array.from(word)
  if (!letters.some((letter) => letter > '\x7F' && cased(letter)))
    return ["LIKE ? ESCAPE '\\'", `%${word.replace(/[\\%_]/g, '\\$&')}%`]
  const forms = (letter: string): string =>
    [letter, letter.toLowerCase(), letter.toUpperCase()].filter((form) => form.length === letter.length).join('')
  return [
    'GLOB ?',
    `*${letters.map((letter) => (cased(letter) || '*?['.includes(letter) ? `[${forms(letter)}]` : letter)).join('')}*`,
  ]
}

export function containsWords(columns: string[], search: string): Condition[] {
  if (!search.trim()) return []
  checkText('search', search)
  return search
    .trim()
    .split(/\s+/)
    .map((word) => {
      const [operator, pattern] = wordPattern(word)
      return [`(${columns.map((column) => `${column} ${operator}`).join(' OR ')})`, ...columns.map(() => pattern)]
    })
}
