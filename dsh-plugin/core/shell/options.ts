export interface Options {
  operands: string[]
  /** How many operands came before `--`; undefined without one. */
  dashesAt?: number
  /** Names are given without dashes. */
  has(...names: string[]): boolean
  values(...names: string[]): string[]
}

interface OptionSyntax {
  /** The options that take a value, without dashes and separated by spaces. */
  valued?: string
  /** The first operand ends the options, as in a wrapper of another command. */
  leading?: boolean
}

/** Reads a command line as getopt does, accepting any option: `-rf`, `-n5`, `--name=value` and `--`. */
export function parseOptions(args: string[], { valued = '', leading = false }: OptionSyntax = {}): Options {
  const takesValue = (name: string): boolean => name !== '' && ` ${valued} `.includes(` ${name} `)
  const given: [name: string, value?: string][] = []
  let operands: string[] = []
  let dashesAt: number | undefined
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? ''
    const isOperand = word.length < 2 || word[0] !== '-'
    if (word === '--' || (isOperand && leading)) {
      if (!isOperand) dashesAt = operands.length
      operands = operands.concat(args.slice(isOperand ? index : index + 1))
      break
    }
    if (isOperand) operands.push(word)
    else if (word[1] === '-') {
      const equals = word.indexOf('=')
      const name = word.slice(2, equals < 0 ? undefined : equals)
      given.push([name, equals >= 0 ? word.slice(equals + 1) : takesValue(name) ? args[++index] : undefined])
    } else
      for (let at = 1; at < word.length; at++) {
        const letter = word.charAt(at)
        given.push([letter, takesValue(letter) ? word.slice(at + 1) || args[++index] : undefined])
        if (takesValue(letter)) break
      }
  }
  return {
    operands,
    dashesAt,
    has: (...names) => given.some(([name]) => names.includes(name)),
    values: (...names) =>
      given.flatMap(([name, value]) => (value !== undefined && names.includes(name) ? [value] : [])),
  }
}

export const asksForHelp = (args: string[]): boolean => args.includes('--help') || args.includes('--version')
