import type { Command } from 'commander'
import { resolve } from 'node:path'
import type { ToolCall, Verdict } from '../core/guard/index.ts'
import { findHomes, pathApi, platformOf, type Homes } from '../core/paths/index.ts'
import { t } from '../core/text/index.ts'
import { jsonCommand, print, type OutputOptions } from './output.ts'

interface CheckOptions extends OutputOptions {
  workspace?: string
  home?: string
  shell: string
}

/** `C:\ws` is absolute on every system. */
const absolute = (path: string): string => (platformOf(path) === 'win32' ? path : resolve(path))

function homesFor(workspace: string, given: string | undefined): Homes {
  // This machine's home means nothing to a Windows workspace that is judged elsewhere.
  const isForeign = platformOf(workspace) === 'win32' && process.platform !== 'win32'
  const home = given ? absolute(given) : isForeign ? 'C:\\Users\\user' : undefined
  if (home === undefined) return findHomes()
  const { dshHome } = findHomes(undefined, home)
  return { home, dshHome: process.env.DSH_HOME ? dshHome : pathApi(platformOf(home)).join(home, '.dsh') }
}

function readCallLine(line: string): ToolCall | undefined {
  try {
    const call = JSON.parse(line.trim())
    return typeof call.tool === 'string' ? call : undefined
  } catch {
    return undefined
  }
}

async function check(command: string | undefined, options: CheckOptions): Promise<void> {
  const { judgeCall, UNREADABLE } = await import('../core/guard/index.ts')
  const workspace = absolute(options.workspace ?? '.')
  const context = { homes: homesFor(workspace, options.home), workspace }
  const show = ({ decision, rule, reason }: Omit<Verdict, 'dependsOnFiles'>): void =>
    print(options, { decision, rule, reason }, () =>
      rule ? `${decision} (${rule}): ${reason?.replace(/\s+/g, ' ')}` : decision,
    )
  if (command !== undefined) return show(await judgeCall({ tool: options.shell, arguments: { command } }, context))

  const { createInterface } = await import('node:readline')
  let number = 0
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number++
    if (!line.trim()) continue
    const call = readCallLine(line)
    // A bad line still gets its answer, so that the others stay in step.
    if (!call) process.exitCode = 1
    const reason = (): string => t('Line {0} is not a JSON object with "tool" and "arguments".', number)
    show(call ? await judgeCall(call, context) : { decision: 'ask', rule: UNREADABLE, reason: reason() })
  }
}

function shellName(value: string): string {
  if (value === 'bash' || value === 'pwsh') return value
  throw new Error(t('--shell must be bash or pwsh.'))
}

export function addGuardCommands(program: Command): void {
  jsonCommand(
    program,
    'check [command]',
    t('judge a command, or the tool calls on standard input, without running anything'),
  )
    .option('--workspace <dir>', t('the workspace (default: this folder)'))
    .option('--home <dir>', t('the home folder'))
    .option(
      '--shell <name>',
      t('bash or pwsh, for a command given as an argument'),
      shellName,
      process.platform === 'win32' ? 'pwsh' : 'bash',
    )
    .action(check)
}
