import { TooComplex } from '../values.ts'

export interface CmdCommand {
  /** With their quotes, and with variables not yet expanded. A list is a block in parentheses. */
  words: (string | CmdCommand[])[]
  /** Files that its output is sent to. */
  outputs: string[]
  /** It reads the previous command's output. */
  piped: boolean
}

/** A block has no text. */
export const textOf = (word: CmdCommand['words'][number] | undefined): string => (typeof word === 'string' ? word : '')

const TOKEN = /[ \t\r]+|\^\r?\n|&&?|\|\|?|\n|\d?>>?(?:&\d)?|<|[()]|(?:"[^"\n]*"?|\^.|[^\s&|<>()"])+|[^]/y
const MAX_DEPTH = 100

/** Splits cmd.exe text into commands. */
export function parseCmd(source: string): CmdCommand[] {
  const text = source.replace(/^[ \t@]*(rem\b|:).*/gim, '')
  let at = 0
  function next(): string | undefined {
    TOKEN.lastIndex = at
    const [token] = TOKEN.exec(text) ?? []
    at += token?.length ?? 0
    return token
  }

  function block(depth: number): CmdCommand[] {
    if (depth > MAX_DEPTH) throw new TooComplex('it is nested too deeply')
    let command: CmdCommand = { words: [], outputs: [], piped: false }
    const commands = [command]
    let redirect: string | undefined
    let joins = false
    for (let token; (token = next()) !== undefined && !(token === ')' && depth > 0);) {
      const last = command.words.at(-1)
      const joined = joins
      joins = false
      if (/^([&|]+|\n)$/.test(token)) commands.push((command = { words: [], outputs: [], piped: token === '|' }))
      else if (/^(\s|\^\r?\n)/.test(token)) continue
      else if (/^(\d?>|<)/.test(token)) redirect = token.includes('&') ? undefined : token
      else if (redirect) {
        if (redirect !== '<') command.outputs.push(token)
        redirect = undefined
      }
      // Elsewhere a parenthesis is an ordinary character.
      else if (token === '(' && /^@?(if|for|else|)$/i.test(textOf(command.words[0])) && !joined)
        command.words.push(block(depth + 1))
      else {
        const word = token.includes('"') ? token : token.replace(/\^(.)/g, '$1')
        if (joined && typeof last === 'string') command.words[command.words.length - 1] = last + word
        else command.words.push(word)
        joins = !/^(in|do|else)$/i.test(word)
      }
    }
    return commands.filter(({ words }) => words.length)
  }
  return block(0)
}
