// Programs that print, filter or rewrite text.
import { parseOptions, type Options } from '../options.ts'
import { byName, fileOutput, recordWrite, type Invocation, type Program } from '../scope.ts'
import {
  contentOf,
  isKnown,
  joinOutputs,
  narrowed,
  NO_OUTPUT,
  textOf,
  typed,
  UNKNOWN,
  namesOfRegex,
} from '../values.ts'
import type { Output } from '../values.ts'
import { applyPatch } from './git.ts'
import { readCode } from './inline-code.ts'

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', 0: '\0', '\\': '\\' }
const unescaped = (text: string): string => text.replace(/\\([nt0\\])/g, (_, letter: string) => ESCAPES[letter] ?? '')

const echo: Program = ({ args }) => {
  const start = args.findIndex((word) => !/^-[neE]+$/.test(word))
  const text = start < 0 ? '' : args.slice(start).join(' ')
  return typed([args.slice(0, start).join('').includes('e') ? unescaped(text) : text])
}

const MAX_PRINTF_CHARACTERS = 4 * 1024 ** 2

const printf: Program = ({ args, scope }) => {
  if (args[0] === '-v') return void scope.variables.set(args[1] ?? '', [UNKNOWN])
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args
  let text = ''
  let used = 0
  do
    text += unescaped(format).replace(/%[-+ #\d.]{0,8}[a-z%]/gi, (slot) =>
      slot === '%%' ? '%' : (values[used++] ?? ''),
    )
  while (used > 0 && used < values.length && text.length < MAX_PRINTF_CHARACTERS)
  return typed([text])
}

const cat: Program = ({ args, scope, input }) => {
  const { operands } = parseOptions(args)
  const read = (word: string): Output => (word === '-' || word === '/dev/stdin' ? input : fileOutput(scope, word))
  return operands.length ? joinOutputs(operands.map(read)) : input
}

const tee: Program = ({ args, scope, input }) => {
  for (const word of parseOptions(args).operands) recordWrite(scope, word, input)
  return input
}

const grep: Program = ({ args, input }) => {
  const options = parseOptions(args, { valued: 'e f m A B C' })
  if (options.operands.length > (options.has('e') ? 0 : 1) || options.has('o', 'c', 'l', 'r', 'R')) return
  // All but a few is as good as all.
  return options.has('v') ? input : narrowed(input, namesOfRegex(options.values('e')[0] ?? options.operands[0] ?? ''))
}

/** The text that a sed or perl script puts in, without the text that it looks for. */
function inserted(script: string): string {
  const searches =
    /(?<![\w\\])s([^\w\s\\])(?:\\.|(?!\1)[^\\\n]){0,4096}\1|(?<=^|[;\n{])\s?\/(?:\\.|[^\\/\n]){0,4096}\//g
  // `s/(password: ).*/\1value/` keeps the name that tells what the value is.
  return script
    .replace(searches, (search) => ` ${/\(([^()]{1,40}?)[ "']*\\?\)/.exec(search)?.[1] ?? ''}`)
    .replace(/[\\$]\{?\d\}?|\/[gi]*(?=$|[;\n])/g, ' ')
}

/** A program that rewrites its input, or its files in place, and may put `added` into the result. */
function rewrite({ scope, input }: Invocation, added: string, files: string[], inPlace: boolean): Output {
  const piped = files.length ? NO_OUTPUT : input
  const output = { items: [UNKNOWN], authored: piped.authored, carried: `${added}\n${contentOf(piped)}` }
  if (!inPlace) return output
  for (const word of files) recordWrite(scope, word, output)
  return NO_OUTPUT
}

function scriptAndFiles(options: Options, ...names: string[]): [string, string[]] {
  // BSD sed takes the backup suffix of -i as a word of its own.
  const operands = options.operands.filter(Boolean)
  const scripts = options.values(...names)
  return scripts.length ? [scripts.join('\n'), operands] : [operands[0] ?? '', operands.slice(1)]
}

const streamEditor: Program = (call) => {
  const args = call.args.map((word) => word.replace(/^(-[a-zA-Z0-9]*i)\..*/, '$1'))
  const options = parseOptions(args, { valued: 'e expression f' })
  const [script, files] = scriptAndFiles(options, 'e', 'expression')
  if (call.command.program === 'perl') readCode(call, script)
  return rewrite(call, inserted(script), files, options.has('i', 'in-place'))
}

const query: Program = (call) => {
  const inPlace = call.args.some((word) => /^(-i|--inplace|--in-place|inplace)$/.test(word))
  if (call.command.program.endsWith('awk')) readCode(call, call.args.join('\n'))
  // `--arg token …` names its value as an assignment would.
  const added = call.args.join(' ').replace(/--arg (\w+) /g, '$1=')
  return rewrite(call, added, inPlace ? call.args.slice(-1) : [], inPlace)
}

const base64: Program = ({ args, input }) =>
  args.some((word) => /^(-[dD]|--decode)$/.test(word)) && isKnown(textOf(input))
    ? typed([Buffer.from(textOf(input), 'base64').toString()])
    : undefined

export const TEXT_PROGRAMS = byName<Program>({
  echo,
  printf,
  cat,
  'tee sponge': tee,
  'grep egrep fgrep': grep,
  'sort uniq tac envsubst': ({ args, input }) => (parseOptions(args).operands.length ? undefined : input),
  'head tail': ({ args, input }) =>
    parseOptions(args, { valued: 'n c' }).operands.length ? undefined : narrowed(input),
  tr(call) {
    const [from = '', to = ''] = call.args.map(unescaped)
    if (from.length !== 1 || to.length !== 1) return rewrite(call, '', [], false)
    return { ...call.input, items: call.input.items.map((item) => item.replaceAll(from, () => to)) }
  },
  'sed gsed perl': streamEditor,
  'jq yq awk gawk': query,
  base64,
  'patch apply_patch': applyPatch,
})
