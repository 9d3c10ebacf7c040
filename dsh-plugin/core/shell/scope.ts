import { pathApi } from '../paths/index.ts'
import type { Command, Dialect, Effects, Machine, ShellState } from './effects.ts'
import { contentOf, isKnown, isPattern, typed, UNKNOWN, UNSET, type Output } from './values.ts'

/** Shared by everything that one tool call starts. The dialects and programs call each other through it. */
export interface Tracer {
  machine: Machine
  effects: Effects
  /** The links that the script makes, and what each points to. */
  links: Map<string, string>
  runScript(dialect: Dialect, text: string, scope: Scope, input?: Output): Output
  runProgram(words: string[], scope: Scope, input: Output): Output
  /** Runs `work` one level deeper, within the limits on depth and steps. */
  nested(work: () => Output): Output
}

/** One shell process. */
export interface Scope extends ShellState, Pick<Command, 'source' | 'detached' | 'script' | 'packageScript'> {
  tracer: Tracer
  dialect: Dialect
  /** `$0` and the arguments. */
  args: string[]
  functions: Map<string, (args: string[], caller: Scope, input: Output) => Output>
  /** The folders that `cd -` and `popd` return to. */
  previous?: string
  pushed: string[]
  exitsOnError?: boolean
  /** An unset variable stops the script, or something unread may have set it. */
  distrustsUnset?: boolean
  /** Commands that run when the script ends. */
  traps: string[]
  /** Commands sent to the background, which `wait` would wait for. */
  jobs: string[]
}

export interface Invocation {
  command: Command
  args: string[]
  scope: Scope
  input: Output
}

/** What one program does. Returning nothing means that its output is unknown. */
export type Program = (call: Invocation) => Output | void

/** A table of programs by name. A key lists names with spaces between them. */
export const byName = <T>(table: Record<string, T>): Map<string, T> =>
  new Map(Object.entries(table).flatMap(([names, value]) => names.split(' ').map((name) => [name, value] as const)))

export const subshell = (scope: Scope, changes?: Partial<Scope>): Scope => ({
  ...scope,
  variables: new Map(scope.variables),
  exported: new Set(scope.exported),
  functions: new Map(scope.functions),
  ...changes,
})

/** A new shell sees only the exported variables. */
export const childShell = (scope: Scope, changes?: Partial<Scope>): Scope =>
  subshell(scope, {
    variables: new Map([...scope.variables].filter(([name]) => scope.exported.has(name))),
    args: [],
    pushed: [],
    traps: [],
    jobs: [],
    exitsOnError: false,
    ...changes,
  })

/** Windows ignores case in the names of environment variables. */
const variableKey = (scope: Scope, name: string): string => (scope.dialect === 'bash' ? name : name.toUpperCase())

export function exportVariable(scope: Scope, name: string, values: string[]): void {
  scope.variables.set(variableKey(scope, name), values)
  scope.exported.add(variableKey(scope, name))
}

export function readVariable(scope: Scope, name: string): string[] {
  const unset = scope.distrustsUnset ? UNKNOWN : UNSET
  return scope.variables.get(variableKey(scope, name)) ?? [scope.tracer.machine.variable(name) ?? unset]
}

/** Each branch may or may not run, so afterwards a variable holds any of the values they give it. */
export function runBranches(scope: Scope, branches: (() => Output)[], oneRuns: boolean): Output[] {
  const before = scope.variables
  const changed = new Map<string, string[]>()
  const outputs = branches.map((branch) => {
    scope.variables = new Map(before)
    const output = branch()
    for (const [name, values] of scope.variables)
      if (values !== before.get(name)) changed.set(name, [...new Set([...(changed.get(name) ?? []), ...values])])
    return output
  })
  // A variable that was empty or unknown is usually what the branch is there to fill in.
  if (!oneRuns)
    for (const [name, values] of changed)
      values.push(...(before.get(name) ?? []).filter((old) => old && isKnown(old) && !values.includes(old)))
  scope.variables = new Map([...before, ...changed])
  return outputs
}

const MAX_PATH_CHARACTERS = 4096

function nativePath({ dialect, tracer: { machine } }: Scope, word: string): string {
  if (dialect !== 'bash') {
    const path = word.replace(/^~(?=$|[\\/])/, () => machine.home).replace(/^\\\\\?\\(?=[a-z]:)/i, '')
    return machine.platform === 'win32' ? path : path.replaceAll('\\', '/')
  }
  if (machine.platform !== 'win32') return word
  // Git Bash and WSL have their own names for drives and the temp folder.
  return word.replace(/^(?:\/mnt|\/cygdrive)?\/([a-z])(?:\/|$)/i, '$1:/').replace(/^\/tmp(?=\/|$)/, () => machine.temp)
}

export function resolvePath(scope: Scope, word: string, cwd = scope.cwd): string {
  // No system takes such a name, but a test or a script's argument may be any text.
  if (word.length > MAX_PATH_CHARACTERS) return UNKNOWN
  const { machine } = scope.tracer
  const api = pathApi(machine.platform)
  const path = nativePath(scope, word)
  if (path.startsWith(UNKNOWN) || /^\uFDD1+[\\/]/.test(path)) return path
  if (api.isAbsolute(path) && !isKnown(cwd)) return api.resolve(machine.home, path)
  if (!api.isAbsolute(cwd)) return cwd + api.sep + path
  // On Unix, `..` is the parent of where a link leads.
  const [, climb, rest = ''] = (machine.platform !== 'win32' && /^((?:.*\/)?\.\.)(?:\/(.*))?$/s.exec(path)) || []
  if (!climb || isPattern(climb + cwd)) return api.resolve(cwd, path)
  return api.resolve(machine.realPath(api.isAbsolute(climb) ? climb : `${cwd}/${climb}`), `./${rest}`)
}

export function changeFolder(scope: Scope, word: string): void {
  const { machine, effects } = scope.tracer
  const api = pathApi(machine.platform)
  const target = word === '-' ? (scope.previous ?? UNKNOWN) : word
  // The shell itself takes `..` by name, without following links.
  const plain = scope.dialect === 'bash' && machine.platform !== 'win32' && isKnown(scope.cwd + target)
  const folder = plain ? api.resolve(scope.cwd, target) : resolvePath(scope, target)
  const mayFail =
    !scope.exitsOnError && isKnown(folder) && !effects.folders.includes(folder) && machine.isMissing(folder)
  scope.strandedIn = mayFail ? scope.cwd : undefined
  scope.previous = scope.cwd
  scope.cwd = folder.length > MAX_PATH_CHARACTERS ? UNKNOWN : folder
}

export function pushFolder(scope: Scope, word: string | undefined): void {
  scope.pushed = [...scope.pushed, scope.cwd]
  if (word !== undefined) changeFolder(scope, word)
}

export function popFolder(scope: Scope): void {
  scope.cwd = scope.pushed.at(-1) ?? scope.cwd
  scope.pushed = scope.pushed.slice(0, -1)
  scope.strandedIn = undefined
}

export function recordCommand(scope: Scope, program: string, args: string[]): Command {
  const { cwd, source, detached, script, packageScript } = scope
  const command = { program, args, cwd, source, detached, script, packageScript }
  scope.tracer.effects.commands.push(command)
  return command
}

const DEVICE = /^(\/dev\/.*|nul|\$null|-|)$/i

export function recordWrite(scope: Scope, word: string, output: Output, copyOf?: string): void {
  if (DEVICE.test(word)) return
  const { cwd, source, detached, script, packageScript } = scope
  scope.tracer.effects.writes.push({
    // A redirection belongs to no one program.
    command: { program: '', args: [], cwd, source, detached, script, packageScript },
    path: resolvePath(scope, word),
    content: contentOf(output),
    authored: output.authored ?? false,
    copyOf,
  })
}

export function recordDeletion(
  { scope, command }: Pick<Invocation, 'scope' | 'command'>,
  word: string,
  recursive: boolean,
): void {
  if (!word) return
  // An empty name deletes nothing, but the agent evidently expects the variable to hold something.
  const target = /^\uFDD1+$/.test(word) ? UNKNOWN : word
  const folders = scope.strandedIn && /^(\.[\\/])?\.?\*|^\.$/.test(word) ? [scope.cwd, scope.strandedIn] : [scope.cwd]
  for (const cwd of folders) {
    let path = resolvePath(scope, target, cwd) + (/[\\/]\.?$/.test(word) ? '/' : '')
    for (const [link, to] of scope.tracer.links) if (path.startsWith(`${link}/`)) path = to + path.slice(link.length)
    scope.tracer.effects.deletions.push({ command, path, recursive: recursive || word.includes('**') })
  }
}

export function recordMove(
  { scope, command }: Pick<Invocation, 'scope' | 'command'>,
  from: string[],
  to: string,
): void {
  const move = { command, from: from.map((word) => resolvePath(scope, word)), to: resolvePath(scope, to) }
  scope.tracer.effects.moves.push(move)
  // Text that this script typed into a file arrives with it.
  for (const path of move.from) if (writtenText(scope, path) !== undefined) recordCopy(scope, [path], to)
}

export function recordCopy(scope: Scope, from: string[], to: string): void {
  const { machine } = scope.tracer
  const intoFolder = from.length > 1 || /[\\/]$/.test(to) || machine.isFolder(resolvePath(scope, to))
  for (const source of from.map((word) => resolvePath(scope, word))) {
    const name = pathApi(machine.platform).basename(source)
    const text = writtenText(scope, source)
    recordWrite(
      scope,
      intoFolder ? `${to}/${name}` : to,
      { items: [text ?? UNKNOWN], authored: text !== undefined },
      source,
    )
  }
}

export const recordFolder = (scope: Scope, word: string): void =>
  void scope.tracer.effects.folders.push(resolvePath(scope, word))

/** What printing a file gives. */
export function fileOutput(scope: Scope, word: string): Output {
  const file = resolvePath(scope, word)
  const text = writtenText(scope, file)
  return text === undefined ? { items: [UNKNOWN], file } : typed([text])
}

/** A file's text as this script has left it, if the script wrote it. */
export function writtenText(scope: Scope, path: string): string | undefined {
  const writes = scope.tracer.effects.writes.filter((write) => write.authored && write.path === path)
  return writes.length ? writes.map(({ content }) => content).join('\n') : undefined
}
