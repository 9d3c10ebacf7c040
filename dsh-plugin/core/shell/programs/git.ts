import { pathApi, type Platform } from '../../paths/index.ts'
import type { Command } from '../effects.ts'
import { parseOptions } from '../options.ts'
import { patchEffects } from '../patch.ts'
import { recordFolder, resolvePath, writtenText, type Program } from '../scope.ts'
import { isKnown, textOf, UNKNOWN } from '../values.ts'
import { runInBash } from './shells.ts'

export interface GitCommand {
  verb: string
  args: string[]
  /** Where it runs, after `-C`. */
  cwd: string
  /** The `-c` settings. */
  config: string[]
}

const GLOBAL_VALUED = 'C c git-dir work-tree namespace config-env'

/** A git command past its global options. Undefined for another program, and for git's help. */
export function readGitCommand({ program, args, cwd }: Command, platform: Platform): GitCommand | undefined {
  if (program !== 'git') return
  const options = parseOptions(args, { valued: GLOBAL_VALUED, leading: true })
  const config = options.values('c')
  const [name = '', ...rest] = options.operands
  if (options.has('help', 'version', 'h') || rest.includes('--help') || rest[0] === '-h') return
  const alias = config.find((setting) => setting.startsWith(`alias.${name}=`))
  const [verb = '', ...first] = alias?.replace(/^[^=]*=(!git )?/, '').split(/\s+/) ?? [name]
  const enter = (from: string, to: string): string =>
    isKnown(from + to) ? pathApi(platform).resolve(from, to) : UNKNOWN
  return { verb, args: [...first, ...rest], cwd: options.values('C', 'work-tree').reduce(enter, cwd), config }
}

/** A patch on standard input, or in a file that this script wrote. */
export const applyPatch: Program = ({ command, args, scope, input }) => {
  if (args.some((word) => /^(--(check|dry-run|stat|reverse)|-R)$/.test(word))) return
  const text = writtenText(scope, resolvePath(scope, args.at(-1) ?? '')) ?? textOf(input)
  const { writes, deletions } = patchEffects(text, (path) => resolvePath(scope, path))
  for (const write of writes) scope.tracer.effects.writes.push({ ...write, command })
  for (const deletion of deletions) scope.tracer.effects.deletions.push({ ...deletion, command })
}

/** The commands that git itself starts, and the output that scripts build paths from. */
export const git: Program = (call) => {
  const { scope } = call
  const { verb, args = [], cwd = UNKNOWN } = readGitCommand(call.command, scope.tracer.machine.platform) ?? {}
  if (verb === 'rev-parse' && isKnown(cwd)) {
    const root = scope.tracer.machine.projectRoot(cwd) ?? cwd
    if (args.includes('--show-toplevel')) return { items: [root] }
    if (args.some((word) => /^--(absolute-)?git(-common)?-dir$/.test(word))) return { items: [`${root}/.git`] }
  } else if (verb === 'submodule' && args.includes('foreach')) {
    const { operands } = parseOptions(args.slice(args.indexOf('foreach') + 1), { leading: true })
    runInBash(call, operands.join(' '), { cwd: `${cwd}/submodule${UNKNOWN}` })
  } else if (verb === 'apply') applyPatch(call)
  else if (verb === 'rebase')
    for (const text of parseOptions(args, { valued: 'x exec' }).values('x', 'exec')) runInBash(call, text)
  else if (verb === 'clone') {
    const [
      url = '',
      folder = url
        .replace(/(\.git)?\/?$/, '')
        .split(/[/:]/)
        .at(-1) ?? '',
    ] = parseOptions(args, {
      valued: 'b o depth branch origin filter',
    }).operands
    recordFolder(scope, folder)
  }
}
