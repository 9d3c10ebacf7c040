// The cmdlets that list, write, move and remove files.
import { pathApi } from '../../paths/index.ts'
import { byName, changeFolder, popFolder, pushFolder, recordCopy, recordDeletion, recordFolder } from '../scope.ts'
import { recordMove, recordWrite, resolvePath, fileOutput, type Scope } from '../scope.ts'
import { FRESH, NO_OUTPUT, product, typed, UNKNOWN, type Output } from '../values.ts'
import { splitLast } from '../wildcard.ts'
import { bind, type Bound, type Cmdlet, type CmdletCall } from './parameters.ts'

// Drives such as Env: and HKCU: hold no files.
const OTHER_PROVIDER = /^[a-z]{2,}:/i

const pathsOf = (bound: Bound, { input }: CmdletCall): string[] =>
  (bound.get('path') ?? input?.items ?? [])
    .map((path) => path.replace(/^.{0,30}FileSystem::/i, ''))
    .filter((path) => !OTHER_PROVIDER.test(path))

const listing = (scope: Scope, paths: string[]): Output => ({ items: paths.map((path) => resolvePath(scope, path)) })

/** The entries below `path`, or those that its own pattern names, narrowed by -Filter and -Include. */
function entries(path: string, bound: Bound): string[] {
  const [parent, last] = splitLast(path)
  const [folder, pattern] = /[*?]/.test(last) ? [parent, last] : [path, '*']
  const names = bound.get('include') ?? bound.get('filter') ?? [pattern]
  return product([`${folder.replace(/(?<=[^\\/])$/, '/')}${bound.has('recurse') ? '**/' : ''}`], names)
}

const removeItem: Cmdlet = (call) => {
  // `rm -rf` and `rd /s` fail in PowerShell, but the next attempt would not.
  const habit = (word = ''): boolean => /^(-(rf|fr)|\/[sqf])$/i.test(word)
  const bound = bind(
    call.parameters.filter(({ values }) => !habit(values[0])),
    'path',
    'filter include',
  )
  if (bound.has('whatif')) return
  const recursive = bound.has('recurse') || call.args.some((word) => habit(word) && /[rs]/i.test(word))
  const filtered = bound.has('include') || bound.has('filter')
  for (const path of pathsOf(bound, call))
    for (const target of filtered ? entries(path, bound) : [path]) recordDeletion(call, target, recursive)
  return NO_OUTPUT
}

const writeFile: Cmdlet = (call) => {
  const bound = bind(call.parameters, 'path value', 'inputobject')
  const value = bound.get('value') ?? bound.get('inputobject')
  const content = value ? typed(value) : (call.input ?? NO_OUTPUT)
  if (!bound.has('whatif')) for (const path of bound.get('path') ?? []) recordWrite(call.scope, path, content)
  return call.command.program.startsWith('tee') ? content : NO_OUTPUT
}

const newItem: Cmdlet = (call) => {
  const bound = bind(call.parameters, 'path', 'name itemtype value')
  const name = bound.get('name')
  const paths = name ? product(product(bound.get('path') ?? ['.'], ['/']), name) : (bound.get('path') ?? [])
  const isFolder = call.command.program.startsWith('m') || /^d/i.test(bound.get('itemtype')?.[0] ?? '')
  const value = bound.get('value') ?? call.input?.items
  for (const path of bound.has('whatif') ? [] : paths) {
    if (isFolder) recordFolder(call.scope, path)
    else recordWrite(call.scope, path, value ? typed(value) : { items: [], authored: true })
  }
  return listing(call.scope, paths)
}

const transfer =
  (record: (call: CmdletCall, from: string[], to: string) => void): Cmdlet =>
  (call) => {
    const bound = bind(
      call.parameters,
      call.input ? 'destination newname' : 'path destination',
      'path newname filter include',
    )
    const [to = '.'] = bound.get('destination') ?? bound.get('newname') ?? []
    if (!bound.has('whatif')) record(call, pathsOf(bound, call), to)
  }

const splitPath: Cmdlet = (call) => {
  const bound = bind(call.parameters, 'path')
  const api = pathApi(call.scope.tracer.machine.platform)
  const part = (path: string): string => (bound.has('leaf') ? api.basename(path) : api.dirname(path))
  return { items: pathsOf(bound, call).map((path) => (path.includes(UNKNOWN) ? UNKNOWN : part(path))) }
}

const firstPath = (call: CmdletCall): string | undefined => pathsOf(bind(call.parameters, 'path'), call)[0]

export const ITEM_CMDLETS = byName<Cmdlet>({
  'remove-item ri rm rmdir rd del erase': removeItem,
  'set-content sc add-content ac out-file tee-object tee clear-content clc export-csv': writeFile,
  'new-item ni mkdir md': newItem,
  'move-item mi move mv': transfer(recordMove),
  'rename-item rni ren': transfer((call, from, name) =>
    recordMove(call, from, `${from[0]}/../${name.replace(/.*[\\/]/, '')}`),
  ),
  'copy-item cpi copy cp': transfer(({ scope }, from, to) => recordCopy(scope, from, to)),
  'get-childitem gci dir ls'(call) {
    const bound = bind(call.parameters, 'path filter', 'include attributes')
    const paths = bound.has('path') || call.input ? pathsOf(bound, call) : ['.']
    return listing(
      call.scope,
      paths.flatMap((path) => entries(path, bound)),
    )
  },
  'get-item gi resolve-path rvpa convert-path': (call) =>
    listing(call.scope, pathsOf(bind(call.parameters, 'path'), call)),
  'get-content gc cat type': (call) => fileOutput(call.scope, firstPath(call) ?? ''),
  'join-path'(call) {
    const bound = bind(call.parameters, call.input ? 'childpath' : 'path childpath more', 'path')
    const parts = [bound.get('childpath') ?? [], ...(bound.get('more') ?? []).map((part) => [part])]
    return { items: parts.reduce((heads, part) => product(product(heads, ['/']), part), pathsOf(bound, call)) }
  },
  'split-path': splitPath,
  'test-path': (call) => recordFolder(call.scope, firstPath(call) ?? '.'),
  'new-temporaryfile': ({ scope }) => ({ items: [`${scope.tracer.machine.temp}/tmp${FRESH}`] }),
  'get-location gl pwd': ({ scope }) => ({ items: [scope.cwd] }),
  'set-location sl cd chdir'(call) {
    changeFolder(call.scope, firstPath(call) ?? call.scope.tracer.machine.home)
    if (call.args.some((word) => /^stop$/i.test(word))) call.scope.strandedIn = undefined
  },
  'cd..': ({ scope }) => changeFolder(scope, '..'),
  'cd\\': ({ scope }) => changeFolder(scope, '\\'),
  'push-location pushd': (call) => pushFolder(call.scope, firstPath(call)),
  'pop-location popd': ({ scope }) => popFolder(scope),
})
