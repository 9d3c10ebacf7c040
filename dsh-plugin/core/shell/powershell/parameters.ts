import type { Invocation } from '../scope.ts'
import type { Output } from '../values.ts'

/** One argument of a cmdlet. Only an unquoted word can name a parameter. */
export interface Argument {
  values: string[]
  bare?: boolean
  /** For a script block: runs it, with the input as `$_`. */
  run?: (input?: Output, detached?: boolean) => Output
}

export interface CmdletCall extends Omit<Invocation, 'input'> {
  parameters: Argument[]
  /** Undefined at the start of a pipeline. */
  input?: Output
}

export type Cmdlet = (call: CmdletCall) => Output | void

export interface Bound {
  get(name: string): string[] | undefined
  has(name: string): boolean
}

const COMMON = [
  'erroraction',
  'warningaction',
  'errorvariable',
  'outvariable',
  'encoding',
  'credential',
  'exclude',
  'depth',
  'width',
]
const SWITCHES = [
  'recurse',
  'force',
  'whatif',
  'confirm',
  'wait',
  'file',
  'directory',
  'parent',
  'leaf',
  'append',
  'raw',
  'resolve',
]
const ALIASES = new Map(
  Object.entries({
    literalpath: 'path',
    lp: 'path',
    pspath: 'path',
    filepath: 'path',
    ea: 'erroraction',
    wi: 'whatif',
    type: 'itemtype',
    args: 'argumentlist',
    r: 'recurse',
  }),
)

/**
 * Binds arguments as PowerShell does: by any start of a parameter's name, then by position.
 * Both lists hold lower-case names, with spaces between them.
 */
export function bind(parameters: Argument[], positional: string, named = ''): Bound {
  const slots = positional.split(' ')
  const valued = [...slots, ...named.split(' '), ...COMMON]
  const bound = new Map<string, string[]>()
  const loose: string[][] = []
  for (let index = 0; index < parameters.length; index++) {
    const { values = [], bare } = parameters[index] ?? {}
    const [, typed, attached] = (bare && /^-([a-z]+)(?::(.*))?$/is.exec(values[0] ?? '')) || []
    if (!typed) {
      loose.push(values)
      continue
    }
    const start = typed.toLowerCase()
    const candidates = [...valued, ...SWITCHES, ...ALIASES.keys()]
    const full = candidates.find((name) => name === start) ?? candidates.find((name) => name.startsWith(start)) ?? start
    const name = ALIASES.get(full) ?? full
    if (attached) bound.set(name, [attached, ...values.slice(1)])
    else bound.set(name, valued.includes(name) || attached === '' ? (parameters[++index]?.values ?? []) : [])
  }
  const free = slots.filter((name) => !bound.has(name))
  // Words beyond the last position are an error, but show what was meant.
  loose.forEach((values, index) => {
    const name = free[Math.min(index, free.length - 1)] ?? ''
    bound.set(name, [...(bound.get(name) ?? []), ...values])
  })
  return { get: (name) => bound.get(name), has: (name) => bound.has(name) && bound.get(name)?.[0] !== 'False' }
}
