// Package managers, and the scripts and programs that they start.
import { pathApi } from '../../paths/index.ts'
import { asksForHelp, parseOptions } from '../options.ts'
import {
  byName,
  childShell,
  recordWrite,
  resolvePath,
  subshell,
  writtenText,
  type Invocation,
  type Program,
  type Scope,
} from '../scope.ts'
import { isKnown, UNKNOWN, UNKNOWN_OUTPUT, unmarked } from '../values.ts'
import { matchesWildcard } from '../wildcard.ts'
import { quoteForBash, runInBash } from './shells.ts'

interface Manifest {
  folder: string
  scripts: Map<string, string>
}

function readManifest(scope: Scope, folder: string): Manifest | undefined {
  const { machine } = scope.tracer
  const file = pathApi(machine.platform).join(folder, 'package.json')
  const text = writtenText(scope, file) ?? machine.readText(file)
  if (text === undefined) return
  try {
    const scripts = Object.entries(JSON.parse(text).scripts ?? {})
    return { folder, scripts: new Map(scripts.map(([name, body]) => [name, String(body)])) }
  } catch {
    // The package manager will refuse it too.
    return { folder, scripts: new Map() }
  }
}

function nearestManifest(scope: Scope, folder: string): Manifest | undefined {
  if (!isKnown(folder)) return
  const parent = pathApi(scope.tracer.machine.platform).dirname(folder)
  return readManifest(scope, folder) ?? (parent === folder ? undefined : nearestManifest(scope, parent))
}

/** A member of a monorepo, if it lies where its name suggests. */
function memberManifest(scope: Scope, member: string): Manifest | undefined {
  const name = member.split('/').at(-1)
  for (const folder of [member, `packages/${name}`, `apps/${name}`]) {
    const manifest = readManifest(scope, resolvePath(scope, folder))
    if (manifest) return manifest
  }
}

function runPackageScript(
  { command, scope }: Invocation,
  manifest: Manifest | undefined,
  name: string,
  args: string[],
): void {
  if (!manifest?.scripts.has(name)) command.unresolvedScript = name
  if (!manifest) return
  const onWindows = scope.tracer.machine.platform === 'win32'
  const quoted = args.map((word) =>
    /^[\w@=:./\\-]+$/.test(word) ? word : onWindows ? `"${word}"` : quoteForBash(word),
  )
  for (const step of [`pre${name}`, name, `post${name}`]) {
    const body = manifest.scripts.get(step)
    // The functions table doubles as the list of scripts under way, so that a loop of scripts ends.
    const key = `${manifest.folder}\0${step}`
    if (body === undefined || scope.functions.has(key)) continue
    const shell = childShell(scope, { cwd: manifest.folder, packageScript: step, strandedIn: undefined })
    shell.functions.set(key, () => UNKNOWN_OUTPUT)
    scope.tracer.runScript(
      onWindows ? 'cmd' : 'bash',
      [unmarked(body), ...(step === name ? quoted : [])].join(' '),
      shell,
    )
  }
}

const npx: Program = (call) => {
  const options = parseOptions(call.args, { valued: 'p package c call w workspace prefix', leading: true })
  const [text] = options.values('c', 'call')
  if (text !== undefined) return runInBash(call, text)
  return call.scope.tracer.runProgram(
    options.operands.filter((word) => word !== '--'),
    call.scope,
    call.input,
  )
}

const VALUED = 'prefix C dir cwd F filter workspace loglevel registry reporter'
const NPM_SHORTHANDS = /^(start|test|stop|restart|version|publish)$/
const OWN_VERBS =
  /^(i|install|ci|add|remove|rm|un|uninstall|up|update|upgrade|link|unlink|list|ls|why|info|view|init|create|config|cache|store|audit|outdated|pack|patch|prune|dedupe|env|set|pm|help|global)$/

const packageManager: Program = (call) => {
  const { command, scope } = call
  const isNpm = command.program === 'npm'
  // npm reads its own options anywhere before `--`; the others leave what follows the script's name to it.
  const options = parseOptions(call.args, { valued: isNpm ? `${VALUED} w` : VALUED, leading: !isNpm })
  let [verb = '', ...rest] = options.operands
  let [member] = options.values('F', 'filter', 'workspace', 'w')
  if (verb === 'workspace') [member, verb = '', ...rest] = rest
  const [folder = '.'] = options.values('prefix', 'C', 'dir', 'cwd')
  const inner = { ...call, scope: folder === '.' ? scope : subshell(scope, { cwd: resolvePath(scope, folder) }) }
  if (/^(exec|dlx|x)$/.test(verb))
    return npx({ ...inner, args: isNpm ? call.args.slice(call.args.indexOf(verb) + 1) : rest })
  if (options.has('help', 'h', 'dry-run')) return
  if (verb === 'pkg' && rest[0] === 'set')
    return recordWrite(inner.scope, 'package.json', { items: [UNKNOWN], carried: rest.join('\n') })

  const explicit = /^(run|run-script|task)$/.test(verb)
  if (explicit && !isNpm && rest[0]?.startsWith('-')) {
    const after = parseOptions(rest, { valued: VALUED, leading: true })
    return packageManager({
      ...call,
      args: [
        ...rest.slice(0, rest.length - after.operands.length),
        verb,
        ...after.operands.filter((word) => word[0] !== '-'),
      ],
    })
  }
  if (!explicit && (isNpm ? !NPM_SHORTHANDS.test(verb) : OWN_VERBS.test(verb))) return
  const [name, ...args] = (explicit ? rest : [verb, ...rest]).filter((word) => word !== '--')
  if (!name) return
  const everyMember = options.has('r', 'recursive', 'workspaces')
  const manifest = member
    ? memberManifest(inner.scope, member)
    : everyMember
      ? undefined
      : nearestManifest(scope, inner.scope.cwd)
  runPackageScript(inner, manifest, name, args)
  // Failing a script of that name, all but npm run the program of that name.
  if (command.unresolvedScript && !isNpm && !/^(start|serve|test)$/.test(name))
    scope.tracer.runProgram([name, ...args], inner.scope, call.input)
}

function runMatching(call: Invocation, pattern: string): void {
  const manifest = nearestManifest(call.scope, call.scope.cwd)
  const [name = '', ...args] = pattern.split(/\s+/)
  const names = [...(manifest?.scripts.keys() ?? [])].filter((script) => matchesWildcard(name, script))
  for (const script of names.length ? names : [name]) runPackageScript(call, manifest, script, args)
}

/** When one task's end stops the others, a server among them does not run for ever. */
const racing = (call: Invocation, races: boolean): Invocation =>
  races ? { ...call, scope: subshell(call.scope, { detached: true }) } : call

const concurrently: Program = (call) => {
  const options = parseOptions(call.args, { valued: 'n c p s names prefix prefix-colors success' })
  const inner = racing(call, options.has('s', 'success'))
  for (const text of options.operands) {
    const [, script] = /^(?:npm|pnpm|yarn|bun):(.*)/.exec(text) ?? []
    if (script) runMatching(inner, script)
    else runInBash(inner, text)
  }
}

export const PACKAGE_PROGRAMS = byName<Program>({
  'npm pnpm yarn bun cnpm deno': packageManager,
  'npx pnpx bunx': npx,
  concurrently,
  'run-s run-p npm-run-all'(call) {
    const options = parseOptions(call.args)
    for (const pattern of options.operands) runMatching(racing(call, options.has('r', 'race')), pattern)
  },
  'turbo lerna nx'(call) {
    const { command, args } = call
    if (args[0] === 'exec' && args.includes('--')) return runInBash(call, args.slice(args.indexOf('--') + 1).join(' '))
    if (!asksForHelp(args) && !args.some((word) => word.startsWith('--dry')))
      command.unresolvedScript = args.some((word) => /(^|[:#]|^--targets?=)dev$/.test(word)) ? 'dev' : undefined
  },
})
