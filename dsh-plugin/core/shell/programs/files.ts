// Programs that delete, move, copy or name files.
import { pathApi } from '../../paths/index.ts'
import { asksForHelp, parseOptions } from '../options.ts'
import { byName, recordCopy, recordDeletion, recordFolder, recordMove, recordWrite, resolvePath } from '../scope.ts'
import type { Invocation, Program } from '../scope.ts'
import { FRESH, isKnown, NO_OUTPUT, UNKNOWN, UNKNOWN_OUTPUT, type Output } from '../values.ts'

const remove =
  (alwaysRecursive: boolean): Program =>
  (call) => {
    const options = parseOptions(call.args)
    if (asksForHelp(call.args) || options.has('dry-run')) return
    const recursive = alwaysRecursive || options.has('r', 'R') || call.args.some((word) => word.startsWith('--rec'))
    for (const word of options.operands) if (!word.startsWith('!')) recordDeletion(call, word, recursive)
    return NO_OUTPUT
  }

function sourcesAndTarget(args: string[], valued = ''): [string[], string] | undefined {
  const options = parseOptions(args, { valued: `t target-directory S suffix ${valued}` })
  const [folder] = options.values('t', 'target-directory')
  if (folder !== undefined) return [options.operands, `${folder}/`]
  return options.operands.length > 1 ? [options.operands.slice(0, -1), options.operands.at(-1) ?? ''] : undefined
}

const copy: Program = ({ args, scope }) => {
  const ends = sourcesAndTarget(args, 'm o g')
  if (ends) recordCopy(scope, ...ends)
}

const rsync: Program = (call) => {
  const options = parseOptions(call.args, { valued: 'e f exclude include filter exclude-from rsh' })
  const target = options.operands.at(-1) ?? ''
  const sources = options.operands.slice(0, -1)
  if (options.has('n', 'dry-run') || !sources.length || /^[^/]{2,}:/.test(target)) return
  recordCopy(call.scope, sources, target)
  if (!call.args.some((word) => /^--del(ete(-\w+)?)?$/.test(word))) return
  for (const source of sources)
    recordDeletion(call, `${target}/${/(\/|^\.)$/.test(source) ? '' : `${source.split('/').at(-1)}/`}*`, true)
}

const robocopy: Program = (call) => {
  const has = (pattern: RegExp): boolean => call.args.some((word) => pattern.test(word))
  if (has(/^\/(mir|purge)$/i) && !has(/^\/l$/i)) recordDeletion(call, `${call.args[1] ?? '.'}/*`, true)
}

const mktemp: Program = ({ args, scope }) => {
  const options = parseOptions(args, { valued: 'p suffix' })
  const [template] = options.operands
  const inTemp = template === undefined || options.has('t', 'tmpdir')
  const folder = options.values('p', 'tmpdir')[0] ?? (inTemp ? scope.tracer.machine.temp : undefined)
  const name = (template ?? 'tmp.').replace(/X{3,16}|$/, FRESH)
  return { items: [folder === undefined ? name : `${folder}/${name}`] }
}

/** A program that prints something made from each path. */
const naming =
  (make: (path: string, call: Invocation) => string): Program =>
  (call): Output => ({
    items: parseOptions(call.args)
      .operands.slice(0, 1)
      .map((path) => (path.includes(UNKNOWN) ? UNKNOWN : make(path, call))),
  })

const writesTo =
  (valued: string, skip = 0): Program =>
  ({ args, scope }) => {
    for (const word of parseOptions(args, { valued }).operands.slice(skip)) recordWrite(scope, word, UNKNOWN_OUTPUT)
  }

const download =
  (...names: string[]): Program =>
  ({ args, scope }) => {
    for (const word of parseOptions(args, { valued: names.join(' ') }).values(...names))
      recordWrite(scope, word, UNKNOWN_OUTPUT)
  }

const apiOf = ({ scope }: Invocation) => pathApi(scope.tracer.machine.platform)

export const FILE_PROGRAMS = byName<Program>({
  'rm grm unlink shred trash trash-put': remove(false),
  'rimraf premove del-cli del': remove(true),
  mv(call) {
    const ends = sourcesAndTarget(call.args)
    if (ends && !asksForHelp(call.args)) recordMove(call, ...ends)
  },
  'cp install': copy,
  ln({ args, scope }) {
    const [[to = ''] = [], name] = sourcesAndTarget(args) ?? []
    if (name === undefined) return
    const link = resolvePath(scope, name)
    scope.tracer.links.set(link, resolvePath(scope, to, pathApi(scope.tracer.machine.platform).dirname(link)))
    recordCopy(scope, [to], name)
  },
  rsync,
  robocopy,
  mkdir: ({ args, scope }) => parseOptions(args, { valued: 'm' }).operands.forEach((word) => recordFolder(scope, word)),
  touch({ args, scope }) {
    for (const word of parseOptions(args, { valued: 'd r t' }).operands)
      recordWrite(scope, word, { items: [], authored: true })
  },
  'chmod chown': writesTo('', 1),
  truncate: writesTo('s r size'),
  'vi vim nvim nano ed ex': writesTo('c'),
  curl: download('o', 'output'),
  wget: download('O', 'output-document'),
  dd({ args, scope, input }) {
    for (const word of args) if (word.startsWith('of=')) recordWrite(scope, word.slice(3), input)
  },
  mktemp,
  pwd: ({ scope }) => ({ items: [scope.cwd] }),
  'date uuidgen seq': () => ({ items: [FRESH] }),
  dirname: naming((path, call) => apiOf(call).dirname(path)),
  basename: naming((path, call) =>
    /^\W+$/.test(apiOf(call).basename(path)) ? UNKNOWN : apiOf(call).basename(path, call.args[1]),
  ),
  'realpath readlink cygpath wslpath': naming((word, { scope }) => {
    const path = resolvePath(scope, word)
    return isKnown(path) ? scope.tracer.machine.realPath(path) : path
  }),
})
