// As much of PowerShell's syntax as it takes to see which commands run, and with what.

export type Expression =
  /** A string, or with `bare` an unquoted word. */
  | { kind: 'text'; parts: (string | Expression)[]; bare?: boolean }
  | { kind: 'variable'; name: string; splat?: boolean }
  /** `( )`, `$( )` and `@( )`. */
  | { kind: 'group'; body: Statement[] }
  | { kind: 'block'; body: Statement[]; source: string }
  | { kind: 'table'; body: Statement[] }
  | { kind: 'type'; name: string }
  /** A property, a method call, or with the name `[]` an index. */
  | { kind: 'member'; target: Expression; name: string; args?: Statement[] }
  | { kind: 'list'; items: Expression[] }

/** One stage of a pipeline: a command with its arguments, or operands with operators between them. */
export interface Stage {
  isCommand: boolean
  items: Expression[]
  redirects: { target: Expression; isOutput: boolean }[]
  source: string
}

export interface Statement {
  /** The variable that takes the result. `foreach ($x in …)` and a table's key count as assignments. */
  assigns?: { name: string; appends: boolean }
  stages: Stage[]
  /** What ends it: `&&`, `&` and so on. */
  terminator: string
}

/** The text of an unquoted word that holds no variable. */
export const bareWord = (item: Expression | undefined): string | undefined =>
  item?.kind === 'text' && item.bare && item.parts.length === 1 && typeof item.parts[0] === 'string'
    ? item.parts[0]
    : undefined

export const KEYWORD =
  /^(if|elseif|else|foreach|for|while|do|until|switch|try|catch|finally|trap|function|filter|begin|process|end)$/i
