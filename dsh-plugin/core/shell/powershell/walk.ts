import { runScriptFile } from '../programs/script-files.ts'
import { recordCommand, recordWrite, runBranches, subshell, type Scope } from '../scope.ts'
import { noteSyntaxError } from '../syntax-error.ts'
import {
  extended,
  joinOutputs,
  NO_OUTPUT,
  product,
  typed,
  UNKNOWN,
  UNKNOWN_OUTPUT,
  UNSET,
  type Output,
} from '../values.ts'
import { FLOW_CMDLETS } from './flow-cmdlets.ts'
import { ITEM_CMDLETS } from './item-cmdlets.ts'
import { bind, type Argument } from './parameters.ts'
import { parsePowerShell } from './parse.ts'
import { bareWord, KEYWORD, type Expression, type Stage, type Statement } from './syntax.ts'
import { applyOperator, callStatic, getVariable, readMember, setVariable } from './values.ts'

const CMDLETS = new Map([...ITEM_CMDLETS, ...FLOW_CMDLETS])
// On Linux and macOS these are the system's programs, not aliases.
const NATIVE_ON_UNIX = /^(rm|rmdir|mv|cp|ls|cat|mkdir|tee|sort)$/

function evaluate(scope: Scope, node: Expression): string[] {
  switch (node.kind) {
    case 'text':
      return node.parts.reduce(
        (heads, part) => product(heads, typeof part === 'string' ? [part] : orEmpty(evaluate(scope, part))),
        [''],
      )
    case 'variable':
      return getVariable(scope, node.name)
    case 'group':
      return runStatements(scope, node.body).items
    case 'list':
      return extended(
        [],
        node.items.flatMap((item) => evaluate(scope, item)),
      )
    case 'table':
      return node.body.map(({ assigns, stages }) => `${assigns?.name}=${runPipeline(scope, stages).items.join(',')}`)
    case 'member': {
      const args = runStatements(scope, node.args ?? []).items
      return node.target.kind === 'type'
        ? callStatic(scope, node.target.name, node.name, args)
        : readMember(scope, evaluate(scope, node.target), node.name, args)
    }
    case 'block':
      return [`{${node.source}}`]
    case 'type':
      return []
  }
}

const orEmpty = (values: string[]): string[] => (values.length ? values : [''])

function runExpression(scope: Scope, items: Expression[]): Output {
  let values: string[] | undefined
  let operator = ''
  for (const item of items) {
    const word = bareWord(item)
    if (word && !/^\w/.test(word)) operator = word
    // A case of a `switch` is a value followed by its block.
    else if (item.kind === 'block' && values) runStatements(scope, item.body)
    else if (item.kind === 'group' && items.length === 1) return runStatements(scope, item.body)
    else if (item.kind !== 'type') {
      const next = evaluate(scope, item)
      values = values ? applyOperator(operator, values, next) : operator ? [UNKNOWN] : next
    }
  }
  return typed(values ?? [])
}

function toArguments(scope: Scope, item: Expression): Argument[] {
  const values = evaluate(scope, item)
  if (item.kind === 'variable' && item.splat)
    return values.map((entry) => ({ values: entry.replace(/^(\w+)=/, '-$1:').split(','), bare: true }))
  // A variable holds a block as its text.
  const [, held] = (item.kind === 'variable' && /^\{(.*)\}$/s.exec(values[0] ?? '')) || []
  if (item.kind !== 'block' && held === undefined) return [{ values, bare: item.kind === 'text' && item.bare }]
  function run(input?: Output, detached = false): Output {
    const inner = detached ? subshell(scope, { detached }) : scope
    if (input) setVariable(inner, '_', input.items.length ? input.items : [UNKNOWN])
    return item.kind === 'block'
      ? runStatements(inner, item.body)
      : scope.tracer.runScript('powershell', held ?? '', inner)
  }
  return [{ values, run }]
}

/** Gives the parameters that `declaration` names the values of a call. */
function bindParameters(scope: Scope, declaration: string, args: string[]): void {
  const declared = [...declaration.matchAll(/[(,\]]\s*\$(\w+)(?:\s*=\s*(["'])(.*?)\2)?/g)]
  const names = declared.map(([, name = '']) => name.toLowerCase())
  const bound = bind(
    args.map((word) => ({ values: [word], bare: true })),
    names.join(' '),
  )
  declared.forEach(([, name = '', , fallback], index) =>
    setVariable(scope, name, bound.get(names[index] ?? '') ?? [fallback ?? UNKNOWN]),
  )
}

function define(scope: Scope, { items, source }: Stage): void {
  const name = bareWord(items[1])?.toLowerCase() ?? ''
  const block = items.at(-1)
  if (block?.kind !== 'block') return
  scope.functions.set(name, (args, caller) => {
    const inner = subshell(caller, { args: [caller.args[0] ?? '', ...args] })
    // One pass shows what a recursive function does.
    inner.functions.delete(name)
    bindParameters(inner, source.slice(0, source.indexOf('{')), args)
    return runStatements(inner, block.body)
  })
}

function runKeyword(scope: Scope, { items }: Stage): Output {
  for (const item of items) {
    if (item.kind !== 'group') continue
    evaluate(scope, item)
    // A script that tests a variable does not go on to use it empty.
    for (const { stages } of item.body)
      for (const tested of stages[0]?.items ?? [])
        if (tested.kind === 'variable' && getVariable(scope, tested.name)[0] === UNSET)
          setVariable(scope, tested.name, [UNKNOWN])
  }
  const blocks = items.filter((item) => item.kind === 'block')
  if (/^if$/i.test(bareWord(items[0]) ?? ''))
    return joinOutputs(
      runBranches(
        scope,
        blocks.map(
          ({ body }) =>
            () =>
              runStatements(scope, body),
        ),
        bareWord(items.at(-2))?.toLowerCase() === 'else',
      ),
    )
  return joinOutputs(blocks.map(({ body }) => runStatements(scope, body)))
}

function runCommand(scope: Scope, stage: Stage, input: Output | undefined): Output {
  const word = bareWord(stage.items[0])?.toLowerCase() ?? ''
  if (word === 'function' || word === 'filter') return (define(scope, stage), NO_OUTPUT)
  if (word === 'param') return (bindParameters(scope, stage.source, scope.args.slice(1)), NO_OUTPUT)
  if (KEYWORD.test(word) && !input) return runKeyword(scope, stage)

  const items = word === '&' || word === '.' ? stage.items.slice(1) : stage.items
  const [head, ...parameters] = items.flatMap((item) => toArguments(scope, item))
  scope.source = stage.source
  if (head?.run) return head.run(input)
  const [name = ''] = head?.values ?? []
  const program = name.toLowerCase().replace(/^microsoft\.[\w.]+\\/, '')
  const args = parameters.flatMap(({ values }) => values).filter((value) => value !== '--%')
  const defined = scope.functions.get(program)
  if (defined) return defined(args, scope, input ?? NO_OUTPUT)
  if (word === '.') {
    const outer = { script: scope.script, args: scope.args }
    const output = runScriptFile('powershell', [name, ...args], scope, NO_OUTPUT)
    Object.assign(scope, outer, !output && { distrustsUnset: true })
    return output ?? UNKNOWN_OUTPUT
  }
  const isNative =
    scope.tracer.machine.platform !== 'win32' &&
    NATIVE_ON_UNIX.test(program) &&
    !args.some((word) => /^-[A-Z][a-z]{3}/.test(word))
  const cmdlet = isNative ? undefined : CMDLETS.get(program)
  if (cmdlet)
    return cmdlet({ command: recordCommand(scope, program, args), args, parameters, scope, input }) ?? UNKNOWN_OUTPUT
  // A block given to a cmdlet that we do not know is most likely run.
  if (program.includes('-')) for (const { run } of parameters) run?.(UNKNOWN_OUTPUT)
  return scope.tracer.runProgram([name, ...args], scope, input ?? UNKNOWN_OUTPUT)
}

function runStage(scope: Scope, stage: Stage, input: Output | undefined): Output {
  scope.source = stage.source
  const output = stage.isCommand ? runCommand(scope, stage, input) : runExpression(scope, stage.items)
  for (const { target, isOutput } of stage.redirects)
    for (const path of evaluate(scope, target)) recordWrite(scope, path, isOutput ? output : UNKNOWN_OUTPUT)
  return stage.redirects.some(({ isOutput }) => isOutput) ? NO_OUTPUT : output
}

const runPipeline = (scope: Scope, stages: Stage[]): Output =>
  stages.reduce<Output | undefined>(
    (input, stage) => scope.tracer.nested(() => runStage(scope, stage, input)),
    undefined,
  ) ?? NO_OUTPUT

function runStatements(scope: Scope, body: Statement[]): Output {
  return joinOutputs(
    body.map(({ assigns, stages, terminator }) => {
      const output = runPipeline(terminator === '&' ? subshell(scope, { detached: true }) : scope, stages)
      if (terminator === '&&') scope.strandedIn = undefined
      if (!assigns) return output
      const before = assigns.appends ? getVariable(scope, assigns.name) : []
      setVariable(scope, assigns.name, extended(before, output.items))
      return NO_OUTPUT
    }),
  )
}

export function runPowerShell(text: string, scope: Scope): Output {
  const { body, error } = parsePowerShell(text)
  const output = runStatements(scope, body)
  if (error) noteSyntaxError(scope, text, error)
  return output
}
