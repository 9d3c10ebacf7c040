// The cmdlets that pass values along, or start other commands.
import { byName, childShell, recordWrite, resolvePath, type Scope } from '../scope.ts'
import {
  FRESH,
  joinOutputs,
  narrowed,
  NO_OUTPUT,
  textOf,
  typed,
  UNKNOWN,
  UNKNOWN_OUTPUT,
  type Output,
} from '../values.ts'
import { bind, type Cmdlet } from './parameters.ts'

const NAME_TEST =
  /(?:\$_\.|^\s*)(name|extension) -(?:eq|like|in) (?:@?\()?((?:["']?[\w.*?-]+["']?,? ?)+?)\)?\s*(?:$|-and\b)/i

/** A test of the name says which entries are left; any other leaves some unknown ones. */
const whereObject: Cmdlet = ({ args, input = NO_OUTPUT }) => {
  const test = args.join(' ').slice(0, 400)
  if (/ -(ne|not(like|in|match)) /i.test(test) && !/ -(and|lt|gt|eq|like)\b/i.test(test)) return input
  const [, property = '', list] = (!/ -or\b/i.test(test) && NAME_TEST.exec(test)) || []
  const names = list?.match(/[\w.*?-]+/g)?.map((name) => (/^e/i.test(property) ? `*${name}` : name)) ?? [UNKNOWN]
  return joinOutputs(names.map((name) => narrowed(input, name)))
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
    scope.tracer.runScript(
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
  'get-date get-random new-guid': () => ({ items: [FRESH] }),
})
