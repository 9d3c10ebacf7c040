import { parseOptions } from '../options.ts'
import { runScriptFile } from '../programs/script-files.ts'
import { byName, changeFolder, popFolder, pushFolder, readVariable, recordFolder, subshell } from '../scope.ts'
import type { Program, Scope } from '../scope.ts'
import { isKnown, linesOf, NO_OUTPUT, UNKNOWN, UNSET } from '../values.ts'

/** A script that tests a variable does not go on to use it empty, and one that tests a folder can enter it. */
export function noteTest(scope: Scope, words: string[]): void {
  for (const [, name = ''] of scope.source.matchAll(/\$\{?([A-Za-z_]\w*|\d)/g)) {
    if (/\d/.test(name.charAt(0))) scope.distrustsUnset = true
    else if (readVariable(scope, name)[0] === UNSET) scope.variables.set(name, [UNKNOWN])
  }
  for (const word of words) if (!word.startsWith('-') && isKnown(word)) recordFolder(scope, word)
}

const silent =
  (program: Program): Program =>
  (call) =>
    program(call) ?? NO_OUTPUT

const read: Program = ({ args, scope, input }) => {
  const { operands } = parseOptions(args, { valued: 'd n N p t u' })
  const lines = linesOf(input)
  for (const name of operands.length ? operands : ['REPLY'])
    scope.variables.set(name, operands.length < 2 && lines.length ? lines : [UNKNOWN])
}

const set: Program = ({ args, scope }) => {
  const options = parseOptions(args, { valued: 'o' })
  if (options.has('e') || options.values('o').includes('errexit')) scope.exitsOnError = true
  if (options.has('u') || options.values('o').includes('nounset')) scope.distrustsUnset = true
  if (args.includes('+e')) scope.exitsOnError = false
  if (options.dashesAt !== undefined) scope.args = [scope.args[0] ?? 'bash', ...options.operands]
}

/** The commands that change the shell itself. */
export const BUILTINS = byName<Program>({
  cd: silent(({ args, scope }) => changeFolder(scope, parseOptions(args).operands[0] ?? scope.tracer.machine.home)),
  pushd: ({ args, scope }) => pushFolder(scope, parseOptions(args).operands[0]),
  popd: ({ scope }) => popFolder(scope),
  'exit return': silent(({ scope }) => void (scope.strandedIn = undefined)),
  'export declare typeset local readonly': silent(({ command, args, scope }) => {
    if (command.program === 'export' || args.includes('-x'))
      for (const word of args) scope.exported.add(word.replace(/=.*/s, ''))
  }),
  unset: silent(({ args, scope }) => args.forEach((name) => scope.variables.set(name, [UNSET]))),
  'read mapfile readarray': silent(read),
  getopts: ({ args, scope }) => [args[1] ?? '', 'OPTARG'].forEach((name) => scope.variables.set(name, [UNKNOWN])),
  set: silent(set),
  shift: silent(({ args, scope }) => void (scope.args = scope.args.toSpliced(1, Number(args[0] ?? 1)))),
  '[ test': silent(({ args, scope }) => noteTest(scope, args)),
  'true false :': () => NO_OUTPUT,
  trap: silent(({ args, scope }) => void scope.traps.push(parseOptions(args).operands[0] ?? '')),
  'kill pkill killall disown': ({ scope }) => void (scope.jobs = []),
  wait({ args, scope }) {
    // Waiting for a job is running it in the foreground after all.
    if (!args.length) for (const job of scope.jobs.splice(0)) scope.tracer.runScript('bash', job, subshell(scope))
  },
  eval({ args, scope, input }) {
    const text = args.join(' ')
    if (text.startsWith(UNKNOWN)) scope.distrustsUnset = true
    return scope.tracer.runScript('bash', text, scope, input)
  },
  'source .'({ args, scope, input }) {
    const outer = { script: scope.script, args: scope.args }
    const output = runScriptFile('bash', args, scope, input)
    Object.assign(scope, outer)
    if (!output) scope.distrustsUnset = true
    return output
  },
})
