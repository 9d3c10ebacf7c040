import type { Activity } from '../guard/index.ts'
import { byName, type Command } from '../shell/index.ts'

interface Reader {
  /** The options whose value is left out of the search, or is no path at all. */
  valued?: RegExp
  /** Its first operand is a pattern or a script. */
  searches?: boolean
}

const READERS = byName<Reader>({
  'cat bat less more head tail nl wc diff type gc get-content': {},
  'ls tree dir gci get-childitem': { valued: /^(-I|--ignore|-[Ee]xclude)$/ },
  find: { valued: /^-i?(path|name|regex|wholename)$/ },
  'grep egrep ag': { searches: true, valued: /^(-[ABCm]|--(exclude|ignore)(-dir)?|--include)$/ },
  rg: { searches: true, valued: /^(-[ABCgmtT]|--(i?glob|type))$/ },
  fd: { searches: true, valued: /^(-[Edt]|--exclude)$/ },
  'sed awk jq findstr sls select-string': { searches: true, valued: /^-Exclude$/i },
})
const GIVES_PATTERN = /^(-e|--regexp|-[Pp]attern)$/

function pathsIn({ program, args }: Command): string[] {
  const reader = READERS.get(program)
  if (!reader) return []
  const isValue = (option = ''): boolean => GIVES_PATTERN.test(option) || (reader.valued?.test(option) ?? false)
  const operands = args.filter((word, index) => !/^[-!]/.test(word) && !isValue(args[index - 1]))
  const paths = reader.searches && !args.some((word) => GIVES_PATTERN.test(word)) ? operands.slice(1) : operands
  return paths.length ? paths : ['.']
}

/** The files and folders that a call looks into. One that it only keeps out of a search is not among them. */
export const readPaths = ({ reads, commands, zone }: Activity): string[] => [
  ...reads,
  ...commands.flatMap((command) => pathsIn(command).map((word) => zone.paths.resolve(command.cwd, word))),
]
