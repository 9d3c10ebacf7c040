import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from 'unbash'
import { readVariable, type Scope } from '../scope.ts'
import { extended, FRESH, isKnown, product, textOf, UNKNOWN, UNSET, type Output } from '../values.ts'
import { matchesWildcard } from '../wildcard.ts'
import { expandBraces } from './braces.ts'

/** A scope, and the way to run a command substitution in it. */
export interface Expander {
  scope: Scope
  substitute(script: ParsedScript | undefined): Output
}

// Where an unquoted expansion splits a word.
const SPLIT = '\uFDD3'
const MAX_TRIMMED = 512

function variable({ scope }: Expander, name: string): string[] {
  if (/^\d+$/.test(name)) return [scope.args[Number(name)] ?? (scope.distrustsUnset ? UNKNOWN : UNSET)]
  if (name === '@' || name === '*') return scope.args.length > 1 ? scope.args.slice(1) : [UNSET]
  if (name === 'PWD') return [scope.cwd]
  if (name === 'OLDPWD') return [scope.previous ?? UNKNOWN]
  if (name === 'BASH_SOURCE') return [scope.args[0] ?? UNKNOWN]
  if (/^([$!?#]|S?RANDOM|BASHPID|PPID|E?UID|EPOCHSECONDS|SECONDS)$/.test(name)) return [FRESH]
  return name === '_' || name.startsWith('npm_') ? [UNKNOWN] : readVariable(scope, name)
}

function trimmed(value: string, operator: string, pattern: string): string {
  if (value.length + pattern.length > MAX_TRIMMED) return UNKNOWN
  const fromStart = operator.startsWith('#')
  const lengths = Array.from({ length: value.length + 1 }, (_, length) => length)
  const cut = (length: number): number => (fromStart ? length : value.length - length)
  const length = (operator.length > 1 ? lengths.toReversed() : lengths).find((length) =>
    matchesWildcard(pattern, fromStart ? value.slice(0, length) : value.slice(cut(length))),
  )
  return length === undefined ? value : fromStart ? value.slice(length) : value.slice(0, cut(length))
}

function parameter(
  expander: Expander,
  { parameter: name, prefix, index, operation }: ParameterExpansionPart,
): string[] {
  if (prefix) return [prefix === '#' ? FRESH : UNKNOWN]
  const all = variable(expander, name)
  const values = index && /^\d+$/.test(index.text) ? [all[Number(index.text)] ?? UNSET] : all
  if (!operation) return values
  if (operation.type === 'Remove') {
    const [pattern = ''] = expandUnsplit(expander, operation.operand)
    return values.map((value) => trimmed(value, operation.operator, pattern))
  }
  if (operation.type === 'Replace') {
    const [from = '', to = ''] = [operation.pattern, operation.replacement].map(
      (word) => expandUnsplit(expander, word)[0],
    )
    const method = operation.operator === '//' ? 'replaceAll' : 'replace'
    const simple = isKnown(from) && from !== '' && !/[*?[]/.test(from) && to.length < MAX_TRIMMED
    return values.map((value) => (simple && value.length < MAX_TRIMMED ? value[method](from, () => to) : UNKNOWN))
  }
  if (operation.type !== 'Default') return [UNKNOWN]
  const operand = expandUnsplit(expander, operation.operand)
  const sign = operation.operator.at(-1)
  const result = values.flatMap((value) => {
    const isEmpty = value === UNSET || (value === '' && operation.operator.startsWith(':'))
    if (sign === '+') return isEmpty ? [''] : operand
    if (sign === '?') return [isEmpty ? UNKNOWN : value]
    // Under `set -u` a default is the usual way to read what may be unset.
    const isAbsent =
      value === UNKNOWN && !expander.scope.variables.has(name) && expander.scope.args[Number(name)] !== value
    return isEmpty || isAbsent ? operand : [value]
  })
  if (sign === '=') expander.scope.variables.set(name, result)
  return result
}

function expandPart(expander: Expander, part: WordPart, splits: boolean): string[] {
  const split = (values: string[]): string[] => (splits ? values.map((value) => value.replace(/\s+/g, SPLIT)) : values)
  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(expander, part.parts, false)
    case 'SimpleExpansion':
      return split(variable(expander, part.text.slice(1)))
    case 'ParameterExpansion':
      return split(parameter(expander, part))
    case 'CommandExpansion':
      return split([textOf(expander.substitute(part.script)).trimEnd()])
    case 'ProcessSubstitution':
      expander.substitute(part.script)
      return ['/dev/fd/63']
    case 'ArithmeticExpansion':
      return [FRESH]
    case 'ExtendedGlob':
      return part.operator === '!' ? ['*'] : part.pattern.split('|')
    case 'BraceExpansion':
      return part.parts
        ? expandParts(expander, part.parts, splits).flatMap((inside) => expandBraces(`{${inside}}`))
        : expandBraces(part.text)
    default:
      return [part.value]
  }
}

export const expandParts = (expander: Expander, parts: readonly WordPart[], splits: boolean): string[] =>
  parts.reduce((heads, part) => product(heads, expandPart(expander, part, splits)), [''])

function withHome({ scope }: Expander, word: Word, values: string[]): string[] {
  const [prefix, user = ''] = /^~([\w.+-]*)(?=\/|$)/.exec(word.text) ?? []
  if (!prefix) return values
  const [home = ''] = readVariable(scope, 'HOME')
  const folder = { '': home, '+': scope.cwd, '-': scope.previous ?? UNKNOWN }[user] ?? `${home}/../${user}`
  return values.map((value) => `${folder}${value.slice(prefix.length)}`)
}

/** The possible values of a word that is not split, such as the right side of an assignment. */
export const expandUnsplit = (expander: Expander, word: Word): string[] =>
  withHome(expander, word, word.parts ? expandParts(expander, word.parts, false) : [word.value])

/** The arguments that a word becomes. Patterns stay patterns. */
export function expandWord(expander: Expander, word: Word): string[] {
  if (!word.parts) return word.text[0] === '~' ? withHome(expander, word, [word.value]) : [word.value]
  const values = withHome(expander, word, expandParts(expander, word.parts, true))
  const fields = (value: string): string[] =>
    value === '' && /["']/.test(word.text) ? [''] : value.split(SPLIT).filter(Boolean)
  return extended([], values.flatMap(fields))
}
