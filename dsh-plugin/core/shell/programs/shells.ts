import { asksForHelp, parseOptions } from '../options.ts'
import { byName, childShell, resolvePath, type Invocation, type Program, type Scope } from '../scope.ts'
import { textOf, type Output } from '../values.ts'
import { runScriptFile } from './script-files.ts'

/** Runs a command line in a new Unix shell. */
export const runInBash = ({ scope, input }: Invocation, text: string, changes?: Partial<Scope>): Output =>
  scope.tracer.runScript('bash', text, childShell(scope, changes), input)

export const quoteForBash = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`

const bash: Program = (call) => {
  const { args, scope, input } = call
  const options = parseOptions(args, { valued: 'o O rcfile init-file', leading: true })
  const { operands } = options
  if (options.has('n', 'help', 'version')) return
  const flags = { exitsOnError: options.has('e'), distrustsUnset: options.has('u') || scope.distrustsUnset }
  if (options.has('c')) return runInBash(call, operands[0] ?? '', { ...flags, args: operands.slice(1) })
  const words = operands.length && !options.has('s') ? operands : ['-', ...operands]
  return runScriptFile('bash', words, childShell(scope, flags), input)
}

const POWERSHELL_VALUED = /^-(ex\w*|ep|w|wi\w*|wd|wo\w*|inp\w*|if|o|of|ou\w*|v|version|conf\w*|settings\w*)$/i

const powershell: Program = ({ command, args, scope, input }) => {
  const child = childShell(scope)
  const run = (text: string): Output => scope.tracer.runScript('powershell', text === '-' ? textOf(input) : text, child)
  for (let index = 0; index < args.length; index++) {
    const word = (args[index] ?? '').replace(/^(--|\/(?=\w+$))/, '-')
    const rest = args.slice(index + 1)
    if (/^-c(om\w*)?$/i.test(word)) return run(rest.join(' ').replace(/^\{(.*)\}$/s, '$1'))
    if (/^-(e|ec|en\w*)$/i.test(word)) return run(Buffer.from(rest[0] ?? '', 'base64').toString('utf16le'))
    if (/^-f(i\w*)?$/i.test(word)) return runScriptFile('powershell', rest, child, input)
    if (/^-(wd|wo\w*)$/i.test(word)) child.cwd = resolvePath(scope, rest[0] ?? '.')
    if (POWERSHELL_VALUED.test(word)) index++
    else if (command.program === 'pwsh' && /\.ps1$/i.test(word))
      return runScriptFile('powershell', [word, ...rest], child, input)
    else if (!word.startsWith('-')) return run([word, ...rest].join(' '))
  }
  return run('-')
}

const cmd: Program = ({ args, scope, input }) => {
  const at = args.findIndex((word) => /^\/{1,2}[ck]/i.test(word))
  const words = [(args[at] ?? '').replace(/^\/+./, ''), ...args.slice(at + 1)].filter(Boolean)
  const line = words.map((word) => (/\s/.test(word) ? `"${word}"` : word)).join(' ')
  // cmd drops the first and the last quote of a line that starts with one, unless they hold a program's name.
  const bare = /^"[^"]*\.(exe|cmd|bat)"/i.test(line) ? line : line.replace(/^"(.*)"/s, '$1')
  return scope.tracer.runScript('cmd', at < 0 ? textOf(input) : bare, childShell(scope))
}

const wsl: Program = (call) => {
  const options = parseOptions(call.args, { valued: 'd distribution u user cd', leading: true })
  if (asksForHelp(call.args)) return
  return runInBash(call, options.operands.map((word) => (/\s/.test(word) ? quoteForBash(word) : word)).join(' '))
}

export const SHELLS = byName<Program>({
  'bash sh zsh dash ksh ash fish': bash,
  'pwsh powershell': powershell,
  cmd,
  wsl,
  'su runuser script': (call) =>
    runInBash(call, parseOptions(call.args, { valued: 'c command' }).values('c', 'command')[0] ?? ''),
  'nix-shell': (call) =>
    runInBash(call, parseOptions(call.args, { valued: 'run command' }).values('run', 'command')[0] ?? ''),
  watch: (call) => runInBash(call, parseOptions(call.args, { valued: 'n interval', leading: true }).operands.join(' ')),
})
