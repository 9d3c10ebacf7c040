// Variables, operators, properties and the few .NET methods that touch files.
import { pathApi } from '../../paths/index.ts'
import {
  exportVariable,
  readVariable,
  recordCommand,
  recordDeletion,
  recordWrite,
  resolvePath,
  type Scope,
} from '../scope.ts'
import { extended, FRESH, isKnown, narrowed, product, typed, UNKNOWN, UNSET } from '../values.ts'

const keyOf = (name: string): string => `$${name.toLowerCase().replace(/^(script|global|local|using):/, '')}`

export function getVariable(scope: Scope, name: string): string[] {
  if (/^env:/i.test(name)) return readVariable(scope, name.slice(4))
  const key = keyOf(name).replace('$psitem', '$_')
  const automatic: Record<string, string[]> = {
    $pwd: [scope.cwd],
    $home: [scope.tracer.machine.home],
    $psscriptroot: [scope.args[0] ? resolvePath(scope, `${scope.args[0]}/..`) : UNSET],
    $args: scope.args.slice(1),
    $true: ['True'],
    $false: ['False'],
    $null: [''],
    $pid: [FRESH],
    $lastexitcode: [FRESH],
    $profile: [`${scope.tracer.machine.home}/Documents/PowerShell/profile.ps1`],
  }
  // `$home = …` is refused, so a script that tries it goes on with the real home.
  return automatic[key] ?? scope.variables.get(key) ?? [scope.distrustsUnset ? UNKNOWN : UNSET]
}

export function setVariable(scope: Scope, name: string, values: string[]): void {
  const [, owner, property] = /^([^.[]+)[.[]['"]?(.*?)['"\]]*$/.exec(name) ?? []
  if (/^env:/i.test(name)) exportVariable(scope, name.slice(4), values)
  else if (owner) setVariable(scope, owner, [...getVariable(scope, owner), `${property}=${values.join(' ')}`])
  else scope.variables.set(keyOf(name), values)
  if (/^erroractionpreference$/i.test(name)) scope.exitsOnError = /^stop$/i.test(values[0] ?? '')
}

/** What was put in stays visible, though the rest of the text is lost. */
const replaced = (values: string[], added = ''): string[] => values.map(() => `${UNKNOWN} ${added}`)

export function applyOperator(operator: string, left: string[], right: string[]): string[] {
  switch (operator.toLowerCase()) {
    case '+':
      return left.length === 1 ? product(left, right) : extended(left, right)
    case '-join':
      return [left.join(right[0] ?? '')]
    case '-f':
      return left.map((format) => format.replace(/\{(\d)[^{}]{0,20}\}/g, (_, index) => right[Number(index)] ?? ''))
    case '-replace':
    case '-creplace':
      return replaced(left, right[1])
    default:
      return [UNKNOWN]
  }
}

export function callStatic(scope: Scope, type: string, member: string, args: string[]): string[] {
  const { machine } = scope.tracer
  const [first = UNKNOWN, ...rest] = args
  const name = `${type.split('.').at(-1)}::${member}`.toLowerCase()
  if (/^(directory|file)::delete$/.test(name))
    recordDeletion({ scope, command: recordCommand(scope, name, args) }, first, rest[0] === 'True')
  else if (/^file::(write|append)all/.test(name)) recordWrite(scope, first, typed(rest))
  else if (name === 'path::gettemppath') return [`${machine.temp}/`]
  else if (name === 'path::combine') return [args.join('/')]
  else if (name === 'path::getfullpath') return [resolvePath(scope, first)]
  else if (/^(guid::newguid|path::getrandomfilename|datetime::)/.test(name)) return [FRESH]
  else if (name === 'environment::getenvironmentvariable') return readVariable(scope, first)
  else if (name === 'environment::getfolderpath' && isKnown(first))
    return [/^userprofile$/i.test(first) ? machine.home : `${machine.home}/${first}`]
  return [UNKNOWN]
}

export function readMember(scope: Scope, values: string[], member: string, args: string[]): string[] {
  const api = pathApi(scope.tracer.machine.platform)
  const name = member.toLowerCase()
  if (/^(fullname|path|providerpath|pspath|tostring|trim(end|start)?|guid|ticks|\[\])$/.test(name)) return values
  if (name === 'where') return narrowed({ items: values }).items
  if (name === 'foreach') {
    setVariable(scope, '_', values)
    return scope.tracer.runScript('powershell', `& ${args[0]}`, scope).items
  }
  if (name === 'replace') return replaced(values, args[1])
  if (name === 'delete')
    for (const path of values)
      recordDeletion({ scope, command: recordCommand(scope, name, args) }, path, args[0] === 'True')
  if (values.some((value) => value.startsWith(UNKNOWN))) return [UNKNOWN]
  if (/^(parent|directory|directoryname)$/.test(name)) return values.map((path) => api.dirname(path))
  if (name === 'name') return values.map((path) => api.basename(path))
  // A table is a list of `key=value`.
  const entry = values.findLast((value) => value.toLowerCase().startsWith(`${name}=`))
  return [entry?.slice(name.length + 1) ?? UNKNOWN]
}
