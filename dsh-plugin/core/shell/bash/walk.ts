// This folder is the only one that knows unbash.
import { forEachChild, parse } from 'unbash'
import type * as Bash from 'unbash'
import { fileOutput, recordCommand, recordWrite, runBranches, subshell, type Scope } from '../scope.ts'
import { noteSyntaxError } from '../syntax-error.ts'
import {
  extended,
  isPattern,
  joinOutputs,
  NO_OUTPUT,
  product,
  typed,
  UNKNOWN,
  UNKNOWN_OUTPUT,
  UNSET,
  type Output,
} from '../values.ts'
import { matchesWildcard } from '../wildcard.ts'
import { BUILTINS, noteTest } from './builtins.ts'
import { expandParts, expandUnsplit, expandWord, type Expander } from './words.ts'

interface Walker extends Expander {
  /** The text that the nodes' positions index. */
  text: string
}

function walker(scope: Scope, text: string): Walker {
  return {
    scope,
    text,
    substitute: (script) =>
      script ? runParsed(walker(subshell(scope), script.source ?? text), script, UNKNOWN_OUTPUT) : UNKNOWN_OUTPUT,
  }
}

const inSubshell = ({ scope, text }: Walker, changes?: Partial<Scope>): Walker => walker(subshell(scope, changes), text)

function assign(shell: Walker, { name, value, append, index }: Bash.Assignment, into = shell.scope): string[] {
  const isArray = value.type === 'ArrayValue'
  const values = isArray
    ? value.elements.reduce<string[]>((all, word) => extended(all, expandWord(shell, word)), [])
    : expandUnsplit(shell, value)
  const before = append || index ? into.variables.get(name) : undefined
  into.variables.set(name, !before ? values : isArray || index ? extended(before, values) : product(before, values))
  return values
}

/** What a redirection or argument such as `<(ls)` would be read as. */
function fileInput(shell: Walker, word: Bash.Word): Output {
  const [part] = word.parts ?? []
  if (part?.type === 'ProcessSubstitution') return shell.substitute(part.script)
  return fileOutput(shell.scope, expandUnsplit(shell, word)[0] ?? '')
}

function redirected(
  shell: Walker,
  redirects: readonly Bash.Redirection[],
  piped: Output,
  run: (input: Output) => Output,
): Output {
  if (!redirects.length) return run(piped)
  const { scope } = shell
  const { cwd, source } = scope
  let input = piped
  const files: { word: string; isOutput: boolean }[] = []
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc')
      input = typed(redirect.body.parts ? expandParts(shell, redirect.body.parts, false) : [redirect.body.text])
    else if (!redirect.target) continue
    else if (redirect.type === 'HereString') input = typed(expandUnsplit(shell, redirect.target))
    else if (redirect.operator === '<') input = fileInput(shell, redirect.target)
    else if (!redirect.operator.endsWith('&') || !/^(\d+|-)$/.test(redirect.target.text)) {
      const isOutput = redirect.descriptor?.type !== 'FileDescriptor' || redirect.descriptor.value === 1
      for (const word of expandUnsplit(shell, redirect.target)) files.push({ word, isOutput })
    }
  }
  const output = run(input)
  // The files were opened before the command could change the folder.
  for (const { word, isOutput } of files)
    recordWrite({ ...scope, cwd, source }, word, isOutput ? output : UNKNOWN_OUTPUT)
  return files.some(({ isOutput }) => isOutput) ? NO_OUTPUT : output
}

function dispatch(words: string[], scope: Scope, input: Output): Output {
  const [name = '', ...args] = words
  if ((name === 'builtin' || name === 'command') && BUILTINS.has(args[0] ?? '')) return dispatch(args, scope, input)
  const defined = scope.functions.get(name)
  if (defined) return defined(args, scope, input)
  const builtin = BUILTINS.get(name)
  if (!builtin) return scope.tracer.runProgram(words, scope, input)
  return builtin({ command: recordCommand(scope, name, args), args, scope, input }) ?? UNKNOWN_OUTPUT
}

function runSimple(shell: Walker, node: Bash.Command, piped: Output): Output {
  const { scope } = shell
  let input = piped
  const words = (node.name ? [node.name, ...node.args] : []).flatMap((word) => {
    if (word.type === 'Assignment') return `${word.name}=${assign(shell, word).join(' ')}`
    if (!word.text.startsWith('<(')) return expandWord(shell, word)
    input = fileInput(shell, word)
    return '/dev/stdin'
  })
  // `$SUDO make` with nothing in the variable is just `make`.
  while (words[0] === UNSET) words.shift()
  scope.source = shell.text.slice(node.pos, node.end)
  const assignments = node.prefix.filter((item) => item.type === 'Assignment')
  const local = assignments.length && words.length && !BUILTINS.has(words[0] ?? '') ? subshell(scope) : scope
  for (const assignment of assignments) {
    assign(shell, assignment, local)
    if (local !== scope || scope.tracer.machine.variable(assignment.name)) local.exported.add(assignment.name)
  }
  return redirected(shell, node.redirects, input, (input) => (words.length ? dispatch(words, local, input) : NO_OUTPUT))
}

function runAndOr(shell: Walker, { commands, operators }: Bash.AndOr, input: Output): Output {
  const { scope } = shell
  let hidden: Pick<Scope, 'cwd' | 'strandedIn'> | undefined
  const outputs = commands.map((command, index) => {
    // What follows `cd x &&` runs only if the cd worked.
    if (operators[index - 1] === '&&' && scope.strandedIn && /^(cd|pushd)\b/.test(scope.source)) {
      hidden = { cwd: scope.cwd, strandedIn: scope.strandedIn }
      scope.strandedIn = undefined
    }
    const run = (): Output => walk(shell, command, input)
    return operators[index - 1] === '||' ? joinOutputs(runBranches(scope, [run], false)) : run()
  })
  if (hidden?.cwd === scope.cwd && !/^(exit|return)\b/.test(scope.source)) scope.strandedIn = hidden.strandedIn
  return joinOutputs(outputs)
}

function runCase(shell: Walker, { word, items }: Bash.Case, input: Output): Output {
  const values = expandUnsplit(shell, word).map((value) => value.replaceAll(UNSET, ''))
  const fits = (value: string, { pattern }: Bash.CaseItem): boolean =>
    pattern.some((word) => expandUnsplit(shell, word).some((text) => matchesWildcard(text, value)))
  // A loop or a fall-through may reach any item; a plain value picks one.
  const isOpen = values.some(isPattern) || items.some(({ terminator }) => terminator?.endsWith('&'))
  const taken = isOpen ? items : values.flatMap((value) => items.find((item) => fits(value, item)) ?? [])
  return joinOutputs(
    runBranches(
      shell.scope,
      taken.map(
        ({ body }) =>
          () =>
            walk(shell, body, input),
      ),
      !isOpen,
    ),
  )
}

function runFor(shell: Walker, { name, wordlist, body }: Bash.For | Bash.Select, input: Output): Output {
  const values = wordlist?.flatMap((word) => expandWord(shell, word)) ?? shell.scope.args.slice(1)
  return joinOutputs(
    (values.length ? values : [UNKNOWN]).map((value) => {
      shell.scope.variables.set(name.value, [value === UNSET ? UNKNOWN : value])
      return walk(shell, body, input)
    }),
  )
}

function define({ scope, text }: Walker, { name, body }: Bash.Function): void {
  const { script } = scope
  scope.functions.set(name.value, (args, caller, input) => {
    const outer = { args: caller.args, script: caller.script, functions: caller.functions }
    Object.assign(caller, { args: [caller.args[0] ?? 'bash', ...args], script, functions: new Map(caller.functions) })
    // One pass shows what a recursive function does.
    caller.functions.delete(name.value)
    const output = walk(walker(caller, text), body, input)
    Object.assign(caller, outer)
    return output
  })
}

/** The words of a test or of arithmetic, whose substitutions run like any other. */
function wordsWithin(shell: Walker, node: Bash.SyntaxNode): string[] {
  if (node.type === 'Word') return expandUnsplit(shell, node)
  if (node.type === 'Script') return shell.substitute(node).items
  const words: string[][] = []
  forEachChild(node, (child) => void words.push(wordsWithin(shell, child)))
  return words.flat()
}

type Runnable = Bash.Statement | Bash.CompoundList | Bash.PipelineNode | Bash.AndOr

const walk = (shell: Walker, node: Runnable, input: Output): Output =>
  node.type === 'Statement' || node.type === 'CompoundList'
    ? visit(shell, node, input)
    : shell.scope.tracer.nested(() => visit(shell, node, input))

function visit(shell: Walker, node: Runnable, input: Output): Output {
  switch (node.type) {
    case 'Command':
      return runSimple(shell, node, input)
    case 'Statement':
      if (!node.background) return walk(shell, node.command, input)
      shell.scope.jobs = [...shell.scope.jobs, shell.text.slice(node.command.pos, node.command.end)]
      return walk(inSubshell(shell, { detached: true }), node.command, input)
    case 'CompoundList':
      return joinOutputs(node.commands.map((statement) => walk(shell, statement, input)))
    case 'AndOr':
      return runAndOr(shell, node, input)
    case 'Pipeline':
      return node.commands.reduce(
        (piped, command) => walk(node.commands.length > 1 ? inSubshell(shell) : shell, command, piped),
        input,
      )
    case 'Redirected':
      shell.scope.source = shell.text.slice(node.pos, node.end)
      return redirected(shell, node.redirects, input, (input) => walk(shell, node.command, input))
    case 'Subshell':
      return walk(inSubshell(shell), node.body, input)
    case 'Coproc':
      return walk(inSubshell(shell, { detached: true }), node.body, input)
    case 'BraceGroup':
      return walk(shell, node.body, input)
    case 'If': {
      for (const { clause } of [node, ...node.elif]) {
        walk(shell, clause, input)
        shell.scope.strandedIn = undefined
      }
      const bodies = [node.then, ...node.elif.map(({ then }) => then), ...(node.else ? [node.else] : [])]
      return joinOutputs(
        runBranches(
          shell.scope,
          bodies.map((body) => () => walk(shell, body, input)),
          node.else !== undefined,
        ),
      )
    }
    case 'While':
      walk(shell, node.clause, input)
      return walk(shell, node.body, input)
    case 'For':
    case 'Select':
      return runFor(shell, node, input)
    case 'ArithmeticFor':
      for (const [, name = ''] of shell.text.slice(node.pos, node.body.pos).matchAll(/\b(\w+) ?=/g))
        shell.scope.variables.set(name, ['0'])
      return walk(shell, node.body, input)
    case 'Case':
      return runCase(shell, node, input)
    case 'Function':
      define(shell, node)
      return NO_OUTPUT
    default: {
      const words = wordsWithin(shell, node)
      shell.scope.source = shell.text.slice(node.pos, node.end)
      noteTest(shell.scope, words)
      return NO_OUTPUT
    }
  }
}

function runParsed(shell: Walker, script: Bash.ParsedScript, input: Output): Output {
  const output = joinOutputs(script.commands.map((statement) => walk(shell, statement, input)))
  if (script.errors?.[0]) noteSyntaxError(shell.scope, shell.text, script.errors[0].message)
  return output
}

export function runBash(script: string, scope: Scope, input: Output): Output {
  // A script saved on Windows is judged by what its author meant.
  const text = script.includes('\r') ? script.replaceAll('\r\n', '\n') : script
  const output = runParsed(walker(scope, text), parse(text), input)
  for (const trap of scope.traps.splice(0)) scope.tracer.runScript('bash', trap, scope)
  return output
}
