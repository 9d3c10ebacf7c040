import { parseOptions } from '../options.ts'
import { byName, recordDeletion, subshell, type Invocation, type Program } from '../scope.ts'
import {
  FRESH,
  isPattern,
  joinOutputs,
  namesOfRegex,
  NO_OUTPUT,
  UNKNOWN,
  UNKNOWN_OUTPUT,
  type Output,
} from '../values.ts'

/** One side of an `-o`: what it selects, and what it does with that. */
interface Branch {
  /** Patterns that a name must fit. */
  names: string[]
  /** Some other test leaves out part of the files. */
  filtered: boolean
  actions: string[][]
}

const OTHER_TEST = /^-([acmB](time|min|newer)|newer\w*|size|perm|user|group|uid|gid|links|inum|samefile|i?lname)$/

function readBranches(words: string[]): Branch[] {
  const branches: Branch[] = []
  const open = (): Branch => branches[branches.push({ names: [], filtered: false, actions: [] }) - 1] as Branch
  let branch = open()
  let negated = false
  for (let word; (word = words.shift()) !== undefined && word !== ')'; negated = word === '!' || word === '-not') {
    if (word === '-o' || word === '-or') branch = open()
    else if (word === '(') {
      const inner = readBranches(words)
      branch.actions.push(...inner.flatMap(({ actions }) => actions))
      if (negated) continue
      if (inner.every(({ names }) => names.length)) branch.names.push(...inner.flatMap(({ names }) => names))
      else branch.filtered ||= inner.every(({ names, filtered }) => filtered || names.length)
    } else if (/^-i?(name|path|wholename)$/.test(word)) {
      const pattern = (words.shift() ?? '').replace(/^(\.|\*)\//, '')
      if (!negated && !branch.names.length) branch.names.push(pattern)
    } else if (/^-i?regex$/.test(word) && !negated) branch.names.push(...namesOfRegex(`^${words.shift()}$`))
    // Neither an empty file nor a link holds anything to lose.
    else if ((word === '-empty' || (/^-x?type$/.test(word) && words[0] === 'l')) && !negated) branch.names = [FRESH]
    else if (OTHER_TEST.test(word)) branch.filtered = words.shift() !== undefined
    else if (/^-(exec|ok)(dir)?$/.test(word)) {
      const end = words.findIndex((next) => next === ';' || next === '+')
      branch.actions.push([word, ...words.splice(0, end < 0 ? words.length : end)])
    } else if (/^-(delete|print0?|printf|ls)$/.test(word)) branch.actions.push([word])
  }
  return branches
}

function runFor({ scope }: Invocation, words: string[], found: string[]): Output {
  const run = (path: string): Output =>
    scope.tracer.runProgram(
      words.map((word) => word.replaceAll('{}', () => path)),
      subshell(scope),
      UNKNOWN_OUTPUT,
    )
  return joinOutputs(found.map(run))
}

const find: Program = (call) => {
  const args = call.args.filter((word) => !/^-[HLPEXdsx]$/.test(word))
  const firstTest = args.findIndex((word) => /^[-(!]/.test(word))
  const given = firstTest < 0 ? args : args.slice(0, firstTest)
  const depth = args.includes('-maxdepth') ? args[args.indexOf('-maxdepth') + 1] : undefined
  const branches = readBranches(args.slice(given.length))
  const printsAll = branches.every(({ actions }) => !actions.length)
  const outputs = branches.flatMap(({ names, filtered, actions }) => {
    const tails = names.length ? names : [filtered ? UNKNOWN : '*']
    const found = (given.length ? given : ['.']).flatMap((root) =>
      depth === '0' ? [root] : tails.map((tail) => `${root}/${depth === '1' ? '' : '**/'}${tail}`),
    )
    return (printsAll ? [['-print']] : actions).map(([action, ...words]): Output => {
      if (words.length) return runFor(call, words, found)
      if (action !== '-delete')
        return action?.startsWith('-print') && action !== '-printf' ? { items: found } : UNKNOWN_OUTPUT
      for (const path of found) recordDeletion(call, path, true)
      return NO_OUTPUT
    })
  })
  return joinOutputs(outputs)
}

const fd: Program = (call) => {
  const at = call.args.findIndex((word) => /^(-[xX]|--exec(-batch)?)$/.test(word))
  const options = parseOptions(at < 0 ? call.args : call.args.slice(0, at), {
    valued: 'e t d E extension type exclude max-depth',
  })
  const [pattern = '.', ...roots] = options.operands
  const fitting = options.has('g', 'glob') ? [pattern] : pattern === '.' ? ['*'] : namesOfRegex(pattern)
  const extensions = options.values('e', 'extension').map((extension) => `*.${extension}`)
  const names = extensions.length ? extensions : fitting
  const found = (roots.length ? roots : ['.']).flatMap((root) => names.map((name) => `${root}/**/${name}`))
  const words = call.args.slice(at + 1)
  return at < 0 ? { items: found } : runFor(call, words.includes('{}') ? words : [...words, '{}'], found)
}

const ls: Program = ({ args }) => {
  const options = parseOptions(args)
  const { operands } = options
  if (options.has('l')) return
  // Without -d, a folder's entries are printed without the folder.
  if (operands.length) return options.has('d') || operands.every(isPattern) ? { items: operands } : undefined
  return { items: ['*'] }
}

export const FIND_PROGRAMS = byName<Program>({ 'find gfind': find, 'fd fdfind': fd, ls })
