// One-liners and heredocs in Python, Node, Ruby, Perl and awk. Only the plainest calls, with literal arguments, are read.
import { parseOptions } from '../options.ts'
import { byName, recordDeletion, recordWrite, type Invocation, type Program } from '../scope.ts'
import { textOf, UNKNOWN } from '../values.ts'
import { quoteForBash, runInBash } from './shells.ts'

const STRING_OR_COMMENT =
  /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\.|[^`\\])*`?|(?:#|\/\/ ).*/g
// In the code that the patterns below read, each string is its number in quotes.
const VALUE = String.raw`(?:(?:pathlib\.)?Path\(|os\.path\.expanduser\()?\s{0,40}([rbf]?"\d+"|os\.homedir\(\)|Path\.home\(\)|[\w.]+)\)?`
const BINDING = new RegExp(String.raw`\b(\w+)\s*=\s*${VALUE}\s*(?=$|[;\n])`, 'g')
const DELETES = new RegExp(
  String.raw`\b(?:rmtree|remove_tree|rm_rf|rm_r|(?:rm|rmdir)(?:Sync)?(?=\([^;\n]{1,200}recursive))\(${VALUE}\s*[,)]`,
  'g',
)
const RUNS = /\b(?:system|popen|execSync|subprocess\.\w+)\(\s*(?:f?"(\d+)"|\[((?:\s*"\d+",?)+)\s*\])/g
const WRITES = new RegExp(
  String.raw`\b(?:open\(${VALUE},\s*(?:mode=)?"(\d+)"|(?:(?:write|append)File(?:Sync)?|File\.write)\(${VALUE}\s*,)|(?<![\w.])${VALUE}\.write_text\(`,
  'g',
)

export function readCode(call: Invocation, source: string): void {
  const { scope } = call
  const strings: string[] = []
  const code = source.replace(STRING_OR_COMMENT, (text) =>
    /^[#/]/.test(text) ? '' : `"${strings.push(text.replace(/^("""|'''|.)(.*)\1$/s, '$2')) - 1}"`,
  )
  const bindings = new Map([...code.matchAll(BINDING)].map(([, name, value]) => [name, value]))
  function valueOf(expression = ''): string {
    const literal = bindings.get(expression) ?? expression
    if (/home(dir)?\(\)/.test(literal)) return scope.tracer.machine.home
    const text = strings[Number(/"(\d+)"/.exec(literal)?.[1])] ?? UNKNOWN
    return text.replace(/^~(?=\/|$)/, () => scope.tracer.machine.home).replace(/\$?\{[^{}]*\}/g, UNKNOWN)
  }

  // Code computes most of its paths; only one that can be read off is worth stopping for.
  for (const [, path] of code.matchAll(DELETES))
    if (!valueOf(path).startsWith(UNKNOWN)) recordDeletion(call, valueOf(path), true)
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
  const writes = [...code.matchAll(WRITES)].filter(([, , mode]) => !mode || /[wax]/.test(strings[Number(mode)] ?? ''))
  // The first argument of `replace` is text on its way out.
  const carried = writes.length ? source.replace(/\.replace(All)?\(\s*(["'`]).{0,4096}?\2/g, '') : ''
  for (const [, opened, , written, named] of writes) {
    const path = valueOf(opened ?? written ?? named)
    recordWrite(scope, path, { items: [UNKNOWN], authored: /\.md$/i.test(path), carried })
  }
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
    // A tool's own entry file stands for the tool.
    const [file = '', ...rest] = options.operands
    const [, tool] = /node_modules[\\/](?:\.bin[\\/])?([\w-]+)|(?:^|[\\/])manage\.py$/.exec(file) ?? [undefined, null]
    if (tool !== null) return run([tool ?? 'manage.py', ...rest])
  }

export const INTERPRETERS = byName<Program>({
  python: interpreter('c'),
  node: interpreter('e', 'p', 'eval', 'print'),
  ruby: interpreter('e'),
})
