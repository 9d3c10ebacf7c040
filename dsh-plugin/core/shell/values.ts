// A value is a string in which Unicode noncharacters stand for what cannot be read off the command.

/** Text that only running the command would tell. */
export const UNKNOWN = '\uFDD0'
/** A variable that is not set, and so expands to nothing. */
export const UNSET = '\uFDD1'
/** A new name, made from the time, a process id or chance. It matches nothing that exists. */
export const FRESH = '\uFDD2'

const MARKS = /[\uFDD0-\uFDEF]/g

export const isKnown = (value: string): boolean => value.search(MARKS) < 0
export const isPattern = (value: string): boolean => /[*?[\uFDD0-\uFDD2]/.test(value)
export const shown = (value: string): string => value.replace(MARKS, '…')
/** Input must not be able to forge a mark. */
export const unmarked = (text: string): string => text.replace(MARKS, '\uFFFD')

/** What a command prints. */
export interface Output {
  /** Lines or objects. A listing of files is given as patterns. */
  items: string[]
  /** The agent typed it, as opposed to a program computing it. */
  authored?: boolean
  /** Typed text that reaches the output in a form that is not known, such as sed's replacement. */
  carried?: string
  /** It is this file's text, which is read only if a shell goes on to run it. */
  file?: string
}

export const NO_OUTPUT: Output = { items: [] }
export const UNKNOWN_OUTPUT: Output = { items: [UNKNOWN] }

// A listing that has passed through a variable.
const LISTED_PATH = /^([a-z]:)?[\\/].{0,500}\*$/i

export const typed = (items: string[]): Output => ({
  items,
  authored: items.some(
    (item) =>
      (!item.startsWith(UNKNOWN) || item.includes('\n')) && /[^\s\uFDD0-\uFDD2]/.test(item) && !LISTED_PATH.test(item),
  ),
})

export const textOf = ({ items }: Output): string => items.join('\n')
export const linesOf = ({ items }: Output): string[] => items.flatMap((item) => item.split(/[\n\0]/)).filter(Boolean)
export const contentOf = (output: Output): string =>
  output.carried ? `${textOf(output)}\n${output.carried}` : textOf(output)

export function joinOutputs(outputs: Output[]): Output {
  if (outputs.length < 2) return outputs[0] ?? NO_OUTPUT
  return {
    items: outputs.flatMap(({ items }) => items),
    authored: outputs.some(({ authored }) => authored),
    carried: outputs.map(({ carried }) => carried ?? '').join(''),
  }
}

/** Some of a listing: "everything in a folder" becomes "something in it". */
export const narrowed = (input: Output, names = [UNKNOWN]): Output => ({
  ...input,
  items: input.items.flatMap((item) => [
    ...new Set(names.map((name) => item.replace(/(?<=^|[\\/])\*[\\/]?$/, () => name))),
  ]),
})

const PLAIN_REGEX = /^(\^?)([\p{L}\w*.-]*)(?:\(([\p{L}\w.|-]+)\))?([\p{L}\w*.-]*)(\$?)$/u

/** The name patterns that a simple regular expression, such as `\.(log|tmp)$`, stands for. */
export function namesOfRegex(regex: string): string[] {
  const [whole, start, head, choices = '', tail, end] =
    PLAIN_REGEX.exec(
      regex
        .slice(0, 200)
        .replace(/^(\^?)\.\*\//, '^')
        .replaceAll('.*', '*')
        .replace(/\\([.(|)])/g, '$1'),
    ) ?? []
  if (!whole || !/\w/.test(whole)) return [UNKNOWN]
  return choices
    .split('|')
    .map((choice) => `${start ? '' : '*'}${head}${choice}${tail}${end ? '' : '*'}`.replaceAll('**', '*'))
}

/** The input passes one of the limits that keep tracing quick. */
export class TooComplex extends Error {}

const MAX_WORDS = 10_000
const MAX_CHARACTERS = 16 * 1024 ** 2

/** A list that a script keeps adding to. */
export function extended(list: string[], more: string[]): string[] {
  if (list.length + more.length > MAX_WORDS) throw new TooComplex('a word expands too far')
  return [...list, ...more]
}

/** Each head joined to each tail. */
export function product(heads: string[], tails: string[]): string[] {
  if (heads.length === 1 && heads[0] === '') return tails
  const size = (list: string[]): number => list.reduce((sum, item) => sum + item.length, 0)
  if (
    heads.length * tails.length > MAX_WORDS ||
    size(heads) * tails.length + size(tails) * heads.length > MAX_CHARACTERS
  )
    throw new TooComplex('a word expands too far')
  return heads.flatMap((head) => tails.map((tail) => head + tail))
}
