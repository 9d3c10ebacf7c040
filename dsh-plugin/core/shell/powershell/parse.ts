import { TooComplex } from '../values.ts'
import { bareWord, KEYWORD, type Expression, type Stage, type Statement } from './syntax.ts'

const MAX_DEPTH = 100
// The tree takes some hundred bytes a word, and is built before any step is counted.
const MAX_WORDS = 200_000
const BLANK = /(?:[^\S\n]|`\r?\n|<#[^]*?(?:#>|$)|#.*)+/y
const BLANK_LINES = /(?:\s|`\r?\n|<#[^]*?(?:#>|$)|#.*)+/y
const STAGE_END = /$|[\n;|)}]|&&|&(?=\s*(?:$|[\n;)}]))/y
const VARIABLE = /\$(?:\{([^}]*)\}|((?:[A-Za-z]+:(?=\w))?[\p{L}\w]+|[?$^]))/uy
const ASSIGNMENT =
  /(?:\[[\w.[\]]{1,100}\]\s*)?\$\{?([\p{L}\w:]+)\}?([.[][\w.'"[\]]*)?\s*(?:([-+*/?]{0,2})=|(?<=\s)in\s)/iuy
const TABLE_KEY = /["']?([\w.$-]+)["']?()\s*()=/y
const STARTS_EXPRESSION = /[$"'({[,!]|@["'({]|[-+]|\d[\d.]*(?![\w\\])/y
const REDIRECT = /([\d*]?)>>?(&\d)?/y
const OPERATOR = /-[a-z]+|[-+*/%!=<.?:]+/iy
// Up to the next line that could close a literal here-string.
const LITERAL_LINES = /(?:[^\r\n]+|\r?\n(?!'@)){1,1000}|[^]/y
const TYPOGRAPHIC: Record<string, string> = { '“': '"', '”': '"', '‘': "'", '’': "'" }
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', 0: '\0' }

/** A tolerant parser: it reads as much as it can, and reports the first thing that was wrong. */
class Parser {
  error?: string
  private at = 0
  private depth = 0
  private words = 0
  private readonly text: string

  constructor(text: string) {
    this.text = text
  }

  private peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at
    return pattern.exec(this.text)
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern)
    this.at += match?.[0].length ?? 0
    return match
  }

  private countWord(): void {
    if (++this.words > MAX_WORDS) throw new TooComplex('it has more than 200,000 words')
  }

  statements(closer = '', inTable = false): Statement[] {
    if (++this.depth > MAX_DEPTH) throw new TooComplex('it is nested too deeply')
    const body: Statement[] = []
    for (;;) {
      this.take(BLANK_LINES)
      const next = this.text.charAt(this.at)
      if (next && !';)}'.includes(next)) {
        body.push(this.statement(inTable))
        continue
      }
      if (next !== closer && next !== ';') this.error ??= next ? `unexpected ${next}` : `missing ${closer}`
      if (next) this.at++
      if (next === closer || !next) break
    }
    this.depth--
    return body
  }

  private statement(inTable: boolean): Statement {
    const [, name, member, operator] = this.take(inTable ? TABLE_KEY : ASSIGNMENT) ?? []
    const stages: Stage[] = []
    do {
      this.take(BLANK_LINES)
      stages.push(this.stage())
    } while (this.take(/\s*\|(?!\|)/y))
    // Setting a property adds to what the variable holds.
    const assigns = name ? { name: member ? `${name}${member}` : name, appends: Boolean(operator) } : undefined
    return { assigns, stages, terminator: this.take(/&&?|\|\|/y)?.[0] ?? '' }
  }

  private stage(): Stage {
    const start = this.at
    const isCommand = !this.peek(STARTS_EXPRESSION)
    const items: Expression[] = []
    const redirects: Stage['redirects'] = []
    const call = this.peek(STAGE_END) ? null : this.take(/&|\.(?=\s)/y)
    if (call) items.push({ kind: 'text', parts: [call[0]], bare: true })
    for (this.take(BLANK); !this.peek(STAGE_END); this.take(BLANK)) {
      const redirect = this.take(REDIRECT)
      if (!redirect) items.push(this.list(isCommand))
      else if (!redirect[2]) {
        this.take(BLANK)
        redirects.push({ target: this.argument(), isOutput: !/[2-6]/.test(redirect[0]) })
      }
      if (!isCommand || !KEYWORD.test(bareWord(items[0]) ?? '')) continue
      // A keyword's block may start on the next line, and the next statement may follow it directly.
      if (items.at(-1)?.kind === 'block' && !this.peek(/\s*(else|elseif|catch|finally)\b/iy)) break
      this.take(BLANK_LINES)
    }
    const source = this.text.slice(start, this.at).trim()
    this.take(BLANK)
    return { isCommand, items, redirects, source }
  }

  private list(isCommand: boolean): Expression {
    const one = (): Expression => (isCommand ? this.argument() : this.operand())
    const items = [one()]
    while (this.take(/[^\S\n]*,/y)) {
      this.take(BLANK_LINES)
      if (!this.peek(STAGE_END)) items.push(one())
    }
    return items.length === 1 && items[0] ? items[0] : { kind: 'list', items }
  }

  private operand(): Expression {
    this.countWord()
    const type = this.take(/\[([\w.]+(?:\[\])?)\]/y)
    if (type) return this.members({ kind: 'type', name: type[1] ?? '' })
    const value = this.value()
    if (value) return value
    const word = this.take(OPERATOR) ?? this.take(/[\w.]+|[^]/y)
    return { kind: 'text', parts: [word?.[0] ?? ''], bare: true }
  }

  private argument(): Expression {
    this.countWord()
    const splat = this.take(/@(\w+)(?=$|[\s;|)}])/y)
    if (splat) return { kind: 'variable', name: splat[1] ?? '', splat: true }
    if (this.peek(STAGE_END)) return { kind: 'text', parts: [] }
    const isVariable = this.text[this.at] === '$'
    const value = this.value()
    // `$root\dist` is one word, but a string ends at its quote.
    if (value && (!isVariable || this.peek(/$|[\s;|(){},&>]/y))) return value
    const parts: (string | Expression)[] = value ? [value] : []
    const start = this.at
    for (let piece; (piece = this.wordPiece()) !== undefined;) {
      if (typeof piece === 'string' && typeof parts.at(-1) === 'string') parts.push(`${parts.pop() as string}${piece}`)
      else parts.push(piece)
    }
    if (!value && this.at === start) parts.push(this.text.charAt(this.at++))
    return { kind: 'text', parts, bare: true }
  }

  private wordPiece(): string | Expression | undefined {
    // Git's `stash@{0}` is a word to people, whatever PowerShell makes of it.
    const plain = this.take(/(?:@\{\w+\}|[^\s;|(){},&$"'`])+/y)
    if (plain) return plain[0]
    const escaped = this.take(/`([^\r\n])/y)
    return escaped?.[1] ?? this.string() ?? this.expansion() ?? this.take(/\$/y)?.[0]
  }

  private expansion(): Expression | undefined {
    if (this.take(/\$\(/y)) return { kind: 'group', body: this.statements(')') }
    const variable = this.take(VARIABLE)
    return variable ? { kind: 'variable', name: variable[1] ?? variable[2] ?? '' } : undefined
  }

  private value(): Expression | undefined {
    const start = this.at
    if (this.take(/\{/y)) {
      const body = this.statements('}')
      return { kind: 'block', body, source: this.text.slice(start + 1, this.at - 1) }
    }
    if (this.take(/@\{/y)) return { kind: 'table', body: this.statements('}', true) }
    const value: Expression | undefined = this.take(/@?\(/y)
      ? { kind: 'group', body: this.statements(')') }
      : (this.string() ?? this.expansion())
    return value && this.members(value)
  }

  private members(first: Expression): Expression {
    let target = first
    for (let member; (member = this.take(/(?:\.|::)([A-Za-z_]\w*)(\()?|\[[^\]\n]{0,200}\]/y));)
      target = { kind: 'member', target, name: member[1] ?? '[]', args: member[2] ? this.statements(')') : undefined }
    return target
  }

  private string(): Expression | undefined {
    const [opener] = this.take(/@["'][^\S\n]*\n|["']/y) ?? []
    if (!opener) return
    const isHere = opener.length > 1
    const quote = opener.charAt(isHere ? 1 : 0)
    const closer = isHere ? new RegExp(`(?:\\r?\\n|(?<=\\n))${quote}@`, 'y') : quote === '"' ? /"(?!")/y : /'(?!')/y
    const parts: (string | Expression)[] = []
    let text = ''
    while (!this.take(closer)) {
      if (this.at >= this.text.length) {
        this.error ??= `missing ${quote}`
        break
      }
      const expansion = quote === '"' ? this.expansion() : undefined
      const escaped = quote === '"' && !expansion ? this.take(/`([^])/y)?.[1] : undefined
      if (expansion) parts.push(text, expansion)
      if (expansion) text = ''
      else if (escaped) text += ESCAPES[escaped] ?? escaped
      else if (!isHere && this.text[this.at] === quote) text += this.text.charAt((this.at += 2) - 1)
      else text += this.take(isHere && quote === "'" ? LITERAL_LINES : /[^"'`$\r\n]+|[^]/y)?.[0]
    }
    return { kind: 'text', parts: [...parts, text] }
  }
}

export function parsePowerShell(text: string): { body: Statement[]; error?: string } {
  // PowerShell takes typographic dashes and quotes for plain ones.
  const parser = new Parser(text.replace(/[–—“”‘’]/g, (mark) => TYPOGRAPHIC[mark] ?? '-'))
  return { body: parser.statements(), error: parser.error }
}
