import { byName, changeFolder, exportVariable, popFolder, pushFolder, readVariable, recordCommand } from '../scope.ts'
import { recordCopy, recordDeletion, recordFolder, recordMove, recordWrite, subshell } from '../scope.ts'
import type { Program, Scope } from '../scope.ts'
import {
  FRESH,
  joinOutputs,
  NO_OUTPUT,
  product,
  typed,
  UNKNOWN,
  UNKNOWN_OUTPUT,
  UNSET,
  type Output,
} from '../values.ts'
import { splitLast } from '../wildcard.ts'
import { parseCmd, textOf, type CmdCommand } from './parse.ts'

type Words = CmdCommand['words']

const SWITCH = /^(\/[a-z?](:[\w-]+)?)+$/i
const operands = (args: string[]): string[] => args.filter((word) => !SWITCH.test(word))
const hasSwitch = (args: string[], letter: string): boolean =>
  args.some((word) => SWITCH.test(word) && word.toLowerCase().includes(`/${letter}`))

function variable(scope: Scope, token: string): string[] {
  const [, name] = /^[%!]([a-z_][\w()]*)[%!]$/i.exec(token) ?? []
  if (name)
    return /^cd$/i.test(name) ? [scope.cwd] : /^(random|date|time)$/i.test(name) ? [FRESH] : readVariable(scope, name)
  const last = token.slice(-1)
  if (token.endsWith('dp0')) return [`${scope.args[0] ?? `${scope.cwd}\\_`}\\..\\`]
  if (/\d/.test(last)) return [scope.args[Number(last)] ?? UNSET]
  return scope.variables.get(`%${last}`) ?? [token]
}

function expand(scope: Scope, word: string): string[] {
  const pieces = word.split(/(%[a-z_][\w()]*%|![a-z_]\w*!|%%?(?:~[a-z]*)?[a-z\d])/i)
  return pieces.reduce((heads, piece, index) => product(heads, index % 2 ? variable(scope, piece) : [piece]), [''])
}

const unquoted = (word: string): string => word.replaceAll('"', '')

const BUILTINS = byName<Program>({
  'cd chdir': ({ args, scope }) =>
    operands(args).length ? changeFolder(scope, operands(args).join(' ')) : { items: [scope.cwd] },
  pushd: ({ args, scope }) => pushFolder(scope, args[0]),
  popd: ({ scope }) => popFolder(scope),
  'md mkdir': ({ args, scope }) => args.forEach((word) => recordFolder(scope, word)),
  set({ args, scope }) {
    const [, name, value = ''] = /^([^=]+)=(.*)/s.exec(operands(args).join(' ')) ?? []
    if (name) exportVariable(scope, name, [hasSwitch(args, 'p') ? UNKNOWN : value || UNSET])
  },
  'rd rmdir'(call) {
    for (const word of operands(call.args)) recordDeletion(call, word, hasSwitch(call.args, 's'))
  },
  'del erase'(call) {
    const recursive = hasSwitch(call.args, 's')
    // With /s a pattern applies in every folder below.
    for (const [folder, name] of operands(call.args).map(splitLast))
      recordDeletion(call, folder + (recursive && /[*?]/.test(name) ? '**\\' : '') + name, recursive)
  },
  move: (call) => recordMove(call, operands(call.args).slice(0, 1), operands(call.args)[1] ?? '.'),
  'ren rename': (call) => recordMove(call, call.args.slice(0, 1), `${call.args[0]}\\..\\${call.args[1]}`),
  'copy xcopy': ({ args, scope }) => recordCopy(scope, operands(args).slice(0, 1), operands(args)[1] ?? '.'),
  call: ({ args, scope, input }) => dispatch(args, scope, input),
  start({ args, scope, input }) {
    const start = args.findIndex((word) => !/^\/\w+$|^$/.test(word))
    const waits = args.slice(0, start).some((word) => /^\/w(ait)?$/i.test(word))
    return dispatch(args.slice(start), subshell(scope, { detached: scope.detached || !waits }), input)
  },
})

function dispatch(words: string[], scope: Scope, input: Output): Output {
  // A switch or a path may follow a built-in command without a space.
  const [, head, tail] = /^(rd|rmdir|del|cd)([/\\.].*)$/i.exec(words[0] ?? '') ?? []
  const [name = '', ...args] = head && tail ? [head, tail, ...words.slice(1)] : words
  const builtin = BUILTINS.get(name.toLowerCase())
  if (!builtin) return scope.tracer.runProgram(words, scope, input)
  return builtin({ command: recordCommand(scope, name.toLowerCase(), args), args, scope, input }) ?? UNKNOWN_OUTPUT
}

const keyword = (word: Words[number] | undefined): string => textOf(word).replace(/^@/, '').toLowerCase()

function runIf(words: Words, scope: Scope, input: Output): Output {
  const test = words.slice(words.findIndex((word) => !/^(if|\/i|not)$/.test(keyword(word))))
  const length = /^(exist|defined|errorlevel)$/.test(keyword(test[0])) ? 2 : keyword(test[0]).includes('==') ? 1 : 3
  if (keyword(test[0]) === 'exist') recordFolder(scope, unquoted(textOf(test[1])))
  const body = test.slice(length)
  const otherwise = body.findIndex((word) => keyword(word) === 'else')
  const branches = otherwise < 0 ? [body] : [body.slice(0, otherwise), body.slice(otherwise + 1)]
  return joinOutputs(branches.map((branch) => runWords(branch, scope, input)))
}

function runFor(words: Words, scope: Scope, input: Output): Output {
  const at = words.findIndex((word) => keyword(word) === 'in')
  const set = words[at + 1]
  if (at < 0 || !Array.isArray(set)) return UNKNOWN_OUTPUT
  const head = words.slice(1, at - 1).map(textOf)
  const values = (list: string[]): string[] => list.flatMap((word) => expand(scope, word)).map(unquoted)
  const members = values(set.flatMap(({ words }) => words.flatMap((word) => textOf(word).split(',')))).filter(Boolean)
  const [, line] = (hasSwitch(head, 'f') && /^['`](.*)['`]$/s.exec(members.join(' '))) || []
  if (line) scope.tracer.runScript('cmd', line, subshell(scope))
  const [root = '.'] = values(operands(head))
  const found = hasSwitch(head, 'r') ? members.map((member) => `${root}\\**\\${member}`) : members
  scope.variables.set(`%${textOf(words[at - 1]).slice(-1)}`, hasSwitch(head, 'f') ? [UNKNOWN] : found)
  return runWords(words.slice(at + 3), scope, input)
}

function runWords(words: Words, scope: Scope, input: Output): Output {
  return scope.tracer.nested(() => {
    const [first] = words
    const name = keyword(first)
    if (Array.isArray(first)) return runCommands(first, scope, input)
    if (name === 'if') return runIf(words, scope, input)
    if (name === 'for') return runFor(words, scope, input)
    const plain = words.filter((word) => typeof word === 'string')
    scope.source = plain.join(' ')
    const expanded = plain.flatMap((word, index) => expand(scope, index ? word : word.replace(/^@/, '')))
    if (/^echo\b/.test(name)) return typed([expanded.slice(1).join(' ')])
    // `start` takes a first quoted word as the window's title.
    const given = name === 'start' && expanded[1]?.startsWith('"') ? expanded.toSpliced(1, 1) : expanded
    // An unquoted value with a space in it becomes two words.
    return dispatch(
      given.flatMap((word) => (word.includes('"') ? unquoted(word) : word.split(' '))),
      scope,
      input,
    )
  })
}

function runCommands(commands: CmdCommand[], scope: Scope, input: Output): Output {
  const printed: Output[] = []
  for (const { words, outputs, piped } of commands) {
    const output = runWords(words, scope, (piped && printed.pop()) || input)
    for (const word of outputs.flatMap((word) => expand(scope, word))) recordWrite(scope, unquoted(word), output)
    printed.push(outputs.length ? NO_OUTPUT : output)
    // The parser does not tell `&` from `&&`, and a false block is the likelier harm.
    scope.strandedIn = undefined
  }
  return joinOutputs(printed)
}

export const runCmd = (text: string, scope: Scope, input: Output): Output => runCommands(parseCmd(text), scope, input)
