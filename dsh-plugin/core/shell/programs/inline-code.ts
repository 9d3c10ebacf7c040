// Code in Python, Node, Ruby, Perl and awk. Only the plainest calls, with arguments that can be read off, count.
import { parseOptions } from '../options.ts'
import { byName, recordDeletion, recordWrite, subshell, type Invocation, type Program } from '../scope.ts'
import { textOf, UNKNOWN } from '../values.ts'
import { readScript } from './script-files.ts'
import { quoteForBash, runInBash } from './shells.ts'

const STRING_OR_COMMENT =
  /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\.|[^`\\])*`?|(?:#|\/\/ ).*/g
// In the code that the patterns below read, each string is its number in quotes.
const ARGUMENT = String.raw`((?:[^(),;\n]|\((?:[^()\n]|\([^()\n]{0,80}\)){0,120}\)){1,120})`
const BINDING = new RegExp(String.raw`\b(\w{1,40}) ?= ?${ARGUMENT}(?=$|[;\n])`, 'g')
const DELETES = new RegExp(
  String.raw`\b(?:rmtree|remove_tree|rm_rf|rm_r|(?:rm|rmdir)(?:Sync)?(?=\([^;\n]{1,200}recursive))\(${ARGUMENT}[,)]`,
  'g',
)
// A command that is given a folder of its own does not act on this one.
const RUNS =
  /\b(?:system|popen|execSync|subprocess\.\w+)\(\s*(?:f?"(\d+)"|\[((?:\s*"\d+",?)+)\s*\])(?![^)]{0,200}\bcwd\b)/g
const WRITES = new RegExp(
  String.raw`\bopen\(${ARGUMENT}, ?(?:mode=)?"(\d+)"|\b(?:(?:write|append)File(?:Sync)?|File\.write)\(${ARGUMENT},|\b(\w{1,40}(?:\("\d+"\))?)\.write_text\(`,
  'g',
)
const WORTH_READING = /rmtree|remove_tree|rm_r|recursive|system|popen|execSync|subprocess|open\(|[Ww]rite|append/
const PATH_PIECE = /[rbf]?"(\d+)"|[\w.]+\(?|\+/g
const PATH_BUILDER = /(^|\.)(Path|str|join|resolve|abspath|realpath|expanduser|expand_path)\($/
const MAX_BINDING_DEPTH = 3

/** Reads the paths that a piece of code spells out: strings, joins of them, and names bound to those. */
function pathReader({ scope }: Invocation, code: string, strings: string[]): (expression?: string) => string {
  const { home, temp } = scope.tracer.machine
  const bindings = new Map([...code.matchAll(BINDING)].map(([, name, value]) => [name, value]))
  function piece(token: string, index: string | undefined, depth: number): string | undefined {
    if (index)
      return (strings[Number(index)] ?? '').replace(/^~(?=\/|$)/, () => home).replace(/\$?\{[^{}]*\}/g, UNKNOWN)
    if (/(home|homedir)\($|\.HOME$/.test(token)) return home
    if (token.endsWith('cwd(')) return scope.cwd
    if (/(tmpdir|gettempdir)\($/.test(token)) return temp
    if (PATH_BUILDER.test(token)) return undefined
    return bindings.has(token) && depth < MAX_BINDING_DEPTH ? read(bindings.get(token), depth + 1) : UNKNOWN
  }
  function read(expression = '', depth = 0): string {
    const pieces = [...expression.matchAll(PATH_PIECE)]
      .slice(0, 8)
      .flatMap(([token, index]) => (token === '+' ? [] : (piece(token, index, depth) ?? [])))
    return pieces.join(expression.includes('+') ? '' : '/') || UNKNOWN
  }
  return read
}

/** `isTyped` is false for a file, whose writes are a program's output. */
export function readCode(call: Invocation, source: string, isTyped = true): void {
  if (!WORTH_READING.test(source)) return
  const strings: string[] = []
  const code = source.replace(STRING_OR_COMMENT, (text) =>
    /^[#/]/.test(text) ? '' : `"${strings.push(text.replace(/^("""|'''|.)(.*)\1$/s, '$2')) - 1}"`,
  )
  const valueOf = pathReader(call, code, strings)
  // Code computes most of its paths; only one that can be read off is worth stopping for.
  for (const [, path] of code.matchAll(DELETES))
    if (!valueOf(path).includes(UNKNOWN)) recordDeletion(call, valueOf(path), true)
  for (const [, line, list = ''] of code.matchAll(RUNS))
    runInBash(
      call,
      line
        ? valueOf(`"${line}"`)
        : list
            .split(',')
            .map((word) => quoteForBash(valueOf(word)))
            .join(' '),
    )
  const writes = [...code.matchAll(WRITES)].filter(
    ([, , mode]) => isTyped && (!mode || /[wax]/.test(strings[Number(mode)] ?? '')),
  )
  // The first argument of `replace` is text on its way out.
  const carried = writes.length ? source.replace(/\.replace(All)?\(\s*(["'`]).{0,4096}?\2/g, '') : ''
  for (const [, opened, , written, named] of writes) {
    const path = valueOf(opened ?? written ?? named)
    recordWrite(call.scope, path, { items: [UNKNOWN], authored: /\.md$/i.test(path), carried })
  }
}

function runFile(call: Invocation, [file = '', ...args]: string[]): void {
  // A tool's own entry file stands for the tool.
  const [, tool, manage] = /node_modules[\\/](?:\.bin[\\/])?([\w-]+)|(?:^|[\\/])(manage\.py)$/.exec(file) ?? []
  if (tool ?? manage) return void call.scope.tracer.runProgram([tool ?? manage ?? '', ...args], call.scope, call.input)
  const found = readScript(call.scope, file)
  if (!found || found.path === call.scope.script) return
  const script = found.onDisk ? found.path : call.scope.script
  readCode(
    { ...call, command: { ...call.command, script }, scope: subshell(call.scope, { script }) },
    found.text,
    false,
  )
}

const interpreter =
  (...codeOptions: string[]): Program =>
  (call) => {
    const options = parseOptions(call.args, {
      valued: `${codeOptions.join(' ')} m r W X require import run`,
      leading: true,
    })
    const [module] = options.values('m')
    const [script] = options.values('run')
    const [code] = options.values(...codeOptions)
    const run = (words: string[]) => call.scope.tracer.runProgram(words, call.scope, call.input)
    if (module) return run([module, ...call.args.slice(call.args.findIndex((word) => word.endsWith(module)) + 1)])
    if (script) return run(['npm', 'run', script])
    if (code !== undefined || (options.operands[0] ?? '-') === '-') return readCode(call, code ?? textOf(call.input))
    if (!options.has('check')) runFile(call, options.operands)
  }

export const INTERPRETERS = byName<Program>({
  python: interpreter('c'),
  node: interpreter('e', 'p', 'eval', 'print'),
  ruby: interpreter('e'),
})
