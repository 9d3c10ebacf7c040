// The cmdlets that pass values along, or start other commands.
import { runScriptFile } from '../programs/script-files.ts'
import { byName, childShell, recordWrite, resolvePath, subshell, type Scope } from '../scope.ts'
import {
  FRESH,
  joinOutputs,
  namesOfRegex,
  narrowed,
  NO_OUTPUT,
  textOf,
  typed,
  UNKNOWN,
  UNKNOWN_OUTPUT,
  type Output,
} from '../values.ts'
import { bind, type Cmdlet } from './parameters.ts'
import { setVariable } from './values.ts'

const NAME_TEST = /(?:\$_\.|^)(name|extension) -(eq|like|in|match) (.*?)(?:$| -and\b)/i

/** The name patterns that one test lets through, if it is a plain test of the name. */
function testedNames(test: string): string[] {
  const [, property, operator = '', value = ''] = NAME_TEST.exec(test) ?? []
  if (!property || /\$\w/.test(value)) return [UNKNOWN]
  const names = /^match$/i.test(operator)
    ? namesOfRegex(value.replace(/^["']|["'][\s}]*$/g, ''))
    : value.match(/[\p{L}\w.*?-]+/gu)
  return names?.map((name) => (/^e/i.test(property) ? `*${name}` : name)) ?? [UNKNOWN]
}

/** A test of the name says which entries are left; any other leaves some unknown ones. */
const whereObject: Cmdlet = ({ args, input = NO_OUTPUT }) => {
  const test = args.join(' ').slice(0, 400)
  // All but a few is as good as all.
  if (/ -(ne|not(like|in|match)) /i.test(test) && !/ -(lt|gt|eq|like|in|match)\b/i.test(test)) return input
  if (/^\W*(\$_\.PSIsContainer|Test-Path \$_)\W*$/i.test(test)) return input
  return narrowed(input, test.split(/ -or /i).flatMap(testedNames))
}

const runBlocks =
  (detached: boolean): Cmdlet =>
  ({ parameters, input = UNKNOWN_OUTPUT }) => {
    const outputs = parameters.flatMap(({ run }) => run?.(input, detached) ?? [])
    return outputs.length ? joinOutputs(outputs) : input
  }

const startProcess: Cmdlet = ({ parameters, scope }) => {
  const bound = bind(
    parameters,
    'path argumentlist',
    'workingdirectory windowstyle verb redirectstandardoutput redirectstandarderror',
  )
  const cwd = resolvePath(scope, bound.get('workingdirectory')?.[0] ?? '.')
  // The arguments are joined into one command line, which the program splits again.
  const words = (bound.get('argumentlist') ?? []).join(' ').match(/(?:"[^"]*"|[^\s"])+/g) ?? []
  const child: Scope = childShell(scope, { cwd, detached: scope.detached || !bound.has('wait') })
  scope.tracer.runProgram(
    [bound.get('path')?.[0] ?? '', ...words.map((word) => word.replaceAll('"', ''))],
    child,
    NO_OUTPUT,
  )
}

const givenOrPiped = (args: string[], input: Output = NO_OUTPUT): Output => (args.length ? typed(args) : input)

export const FLOW_CMDLETS = byName<Cmdlet>({
  'write-output write echo return': ({ args, input }) => givenOrPiped(args, input),
  'write-host write-error write-warning out-null': () => NO_OUTPUT,
  'exit throw': ({ scope }) => void (scope.strandedIn = undefined),
  'where-object where ?': whereObject,
  'select-object select': ({ args, input = NO_OUTPUT }) =>
    args.some((word) => /^-(f|l|s)/i.test(word)) ? narrowed(input) : input,
  'sort-object sort out-string convertto-json convertfrom-json': ({ input }) => input,
  'foreach-object foreach % invoke-command icm measure-command': runBlocks(false),
  'start-job sajb start-threadjob': runBlocks(true),
  'start-process saps start': startProcess,
  'invoke-expression iex': ({ args, scope, input }) =>
    input?.file
      ? runScriptFile('powershell', ['-'], subshell(scope), input)
      : scope.tracer.runScript(
          'powershell',
          textOf(
            givenOrPiped(
              args.filter((word) => !/^-c\w*$/i.test(word)),
              input,
            ),
          ),
          scope,
        ),
  'invoke-webrequest iwr invoke-restmethod irm'({ parameters, scope }) {
    for (const path of bind(parameters, 'uri', 'outfile').get('outfile') ?? []) recordWrite(scope, path, UNKNOWN_OUTPUT)
  },
  'set-variable sv set new-variable nv'({ parameters, scope }) {
    const bound = bind(parameters, 'name value', 'scope option')
    setVariable(scope, bound.get('name')?.[0] ?? '', bound.get('value') ?? [UNKNOWN])
  },
  'get-date get-random new-guid': () => ({ items: [FRESH] }),
})
