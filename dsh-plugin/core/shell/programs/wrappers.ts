// Programs that run another command.
import { parseOptions, type Options } from '../options.ts'
import { byName, exportVariable, resolvePath, subshell, type Invocation, type Program, type Scope } from '../scope.ts'
import { joinOutputs, linesOf, UNKNOWN, UNKNOWN_OUTPUT, type Output } from '../values.ts'
import { quoteForBash, runInBash } from './shells.ts'

interface Wrapper {
  valued?: string
  /** Operands of its own, before the command. */
  skip?: number
  /** The options that name the folder to run in. */
  folder?: string[]
  detaches?: (options: Options) => boolean
}

/** Runs words that may start with `NAME=value`. */
function runWords({ scope, input }: Invocation, words: string[], changes?: Partial<Scope>): Output {
  const inner = subshell(scope, changes)
  const start = words.findIndex((word) => !/^(\w+=|--?$)/.test(word))
  for (const word of words.slice(0, Math.max(start, 0)))
    exportVariable(inner, word.replace(/=.*/s, ''), [word.replace(/^\w+=/, '')])
  return scope.tracer.runProgram(start < 0 ? [] : words.slice(start), inner, input)
}

const wrapper =
  ({ valued, skip = 0, folder = [], detaches }: Wrapper = {}): Program =>
  (call) => {
    const options = parseOptions(call.args, { valued, leading: true })
    const [cwd] = options.values(...folder)
    const split = options.values('S', 'split-string').flatMap((text) => text.split(/\s+/))
    return runWords(call, [...split, ...options.operands.slice(skip)], {
      detached: call.scope.detached || (detaches?.(options) ?? false),
      ...(cwd !== undefined && { cwd: resolvePath(call.scope, cwd) }),
    })
  }

/** `uv run …`, `bundle exec …` and the like. */
const afterVerb =
  (inner: Program): Program =>
  (call) =>
    /^(run|exec|x)$/.test(call.args[0] ?? '') ? inner({ ...call, args: call.args.slice(1) }) : undefined

const xargs: Program = ({ args, scope, input }) => {
  const valued = 'I J n P L d E s a max-args max-procs delimiter arg-file'
  const options = parseOptions(
    args.map((word) => word.replace(/^(-i|--replace)(=?\{\})?$/, '-I{}')),
    { valued, leading: true },
  )
  const lines = options.values('a', 'arg-file').some((file) => file !== '/dev/stdin') ? [UNKNOWN] : linesOf(input)
  const [slot] = options.values('I', 'J')
  const run = (words: string[]): Output => scope.tracer.runProgram(words, subshell(scope), UNKNOWN_OUTPUT)
  const words = options.operands.length ? options.operands : ['echo']
  if (slot) return joinOutputs(lines.map((line) => run(words.map((word) => word.replaceAll(slot, () => line)))))
  const whole = options.has('0', 'null', 'd', 'delimiter')
  return run([...words, ...(whole ? lines : lines.flatMap((line) => line.split(/\s+/).filter(Boolean)))])
}

const parallel: Program = (call) => {
  const { operands } = parseOptions(call.args, { valued: 'j jobs n P', leading: true })
  const at = operands.indexOf(':::')
  const template = (at < 0 ? operands : operands.slice(0, at)).join(' ')
  const line = (item: string): string =>
    template.includes('{}')
      ? template.replaceAll('{}', () => quoteForBash(item))
      : template
        ? `${template} ${quoteForBash(item)}`
        : item
  return joinOutputs((at < 0 ? linesOf(call.input) : operands.slice(at + 1)).map((item) => runInBash(call, line(item))))
}

const tmux: Program = (call) => {
  const [verb = '', ...rest] = call.args
  if (!/^(new|neww|new-session|new-window|split-window|splitw|send|send-keys)$/.test(verb)) return
  const options = parseOptions(rest, { valued: 's t n c e x y', leading: true })
  const attaches = /^new(-session)?$/.test(verb) && !options.has('d')
  const text = options.operands.filter((word) => !/^(Enter|C-\w)$/.test(word)).join(' ')
  return runInBash(call, text, { detached: call.scope.detached || !attaches })
}

const flock: Program = (call) => {
  const [, next, text = ''] = parseOptions(call.args, { valued: 'w E', leading: true }).operands
  return next === '-c' ? runInBash(call, text) : wrapper({ valued: 'w E', skip: 1 })(call)
}

const forfiles: Program = ({ args, scope }) => {
  const option = (name: string): string | undefined =>
    args[args.findIndex((word) => word.toLowerCase() === name) + 1 || -1]
  const name = option('/m') ?? (option('/d') ? UNKNOWN : '*')
  const path = `"${option('/p') ?? '.'}/${args.some((word) => /^\/s$/i.test(word)) ? '**/' : ''}${name}"`
  return scope.tracer.runScript(
    'cmd',
    (option('/c') ?? '').replace(/^cmd \/c /i, '').replace(/@(path|file)/gi, () => path),
    subshell(scope),
  )
}

const always = (): boolean => true

export const WRAPPERS = byName<Program>({
  'sudo doas gsudo': wrapper({
    valued: 'u g h p C D R T U user group chdir',
    folder: ['D', 'chdir'],
    detaches: (options) => options.has('b'),
  }),
  env: wrapper({ valued: 'u C S unset chdir split-string', folder: ['C', 'chdir'] }),
  'timeout gtimeout': wrapper({
    valued: 's k signal kill-after',
    skip: 1,
    detaches: ({ operands }) => operands[0] !== '0',
  }),
  'setsid daemonize systemd-run': wrapper({ detaches: always }),
  screen: wrapper({ valued: 'S c t', detaches: (options) => options.has('d') }),
  'nohup busybox unbuffer caffeinate winpty chronic cross-env corepack shx xvfb-run pkexec torsocks arch rtk':
    wrapper(),
  'nice ionice stdbuf time exec strace': wrapper({ valued: 'n c i o e f a adjustment' }),
  'taskset chrt': wrapper({ skip: 1 }),
  'proxychains proxychains4': wrapper({ valued: 'f' }),
  'direnv nvm': afterVerb(wrapper({ skip: 1 })),
  'mise fnm op doppler aws-vault': (call) =>
    call.args.includes('--') ? runWords(call, call.args.slice(call.args.indexOf('--') + 1)) : undefined,
  'dotenv env-cmd': wrapper({ valued: 'e f v' }),
  command: (call) => (/^-[vV]/.test(call.args[0] ?? '') ? undefined : wrapper()(call)),
  'uv poetry pipenv pdm hatch rye pipx bundle conda mamba micromamba pixi volta dotenvx asdf rbenv pyenv': afterVerb(
    wrapper({ valued: 'n p f name with python project directory extra group env-file', folder: ['directory'] }),
  ),
  uvx: wrapper({ valued: 'from with p python' }),
  'cross-env-shell': (call) => runInBash(call, call.args.join(' ')),
  xargs,
  forfiles,
  parallel,
  tmux,
  flock,
})

/** These run their words on another machine or in a container, or only talk about them. */
const NO_WRAPPER =
  /^(ssh|sshpass|mosh|plink|docker(-compose)?|podman|nerdctl|kubectl|oc|adb|vagrant|lxc|incus|multipass|limactl|chroot|heroku|fly(ctl)?|gcloud|az|aws|man|info|help|get-help|tldr|which|where|type|whereis|rg|ag|pgrep|logger|say|print|gh|(dsh-)?bridle|dsh)$/

/** A program that we do not know is taken for a wrapper when its words end in an unmistakable command. */
export const unknownProgram: Program = (call) => {
  const starts = (word: string, at: number, args: string[]): boolean =>
    /^(git [a-z-]|rm -(rf|fr)$|(ba|z)?sh -l?c$)/.test(`${word.slice(0, 5)} ${args[at + 1]?.slice(0, 5)}`)
  const start = NO_WRAPPER.test(call.command.program) ? -1 : call.args.findIndex(starts)
  if (start >= 0) runWords(call, call.args.slice(start))
}
