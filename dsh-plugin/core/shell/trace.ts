import { runBash } from './bash/walk.ts'
import { runCmd } from './cmd/walk.ts'
import { noEffects, type Dialect, type Effects, type Machine, type ShellState } from './effects.ts'
import { runPowerShell } from './powershell/walk.ts'
import { runProgram } from './programs/index.ts'
import type { Scope, Tracer } from './scope.ts'
import { TooComplex, UNKNOWN_OUTPUT, unmarked } from './values.ts'

export const MAX_SCRIPT_CHARACTERS = 4 * 1024 ** 2
const MAX_DEPTH = 100
const MAX_STEPS = 20_000
const MAX_FILES = 1000
/** All that the commands print, together. */
const MAX_OUTPUT_CHARACTERS = 32 * 1024 ** 2

const RUNNERS = { bash: runBash, powershell: runPowerShell, cmd: runCmd }

export interface Start extends Partial<ShellState> {
  cwd: string
  detached?: boolean
}

function createTracer(machine: Machine): Tracer {
  let depth = 0
  let steps = 0
  let characters = 0
  let printed = 0
  const tracer: Tracer = {
    machine,
    effects: noEffects(),
    links: new Map(),
    runProgram: (words, scope, input) => tracer.nested(() => runProgram(words, scope, input)),
    runScript(dialect, text, scope, input = UNKNOWN_OUTPUT) {
      if ((characters += text.length) > MAX_SCRIPT_CHARACTERS) throw new TooComplex('it is longer than 4 MiB')
      scope.dialect = dialect
      return tracer.nested(() => RUNNERS[dialect](text, scope, input))
    },
    nested(work) {
      const step = ++steps
      if (step > MAX_STEPS) throw new TooComplex('it has more than 20,000 steps')
      if (depth >= MAX_DEPTH) throw new TooComplex('it is nested too deeply')
      depth++
      try {
        const output = work()
        // Each level passes the same output on, so only the innermost ones count.
        if (steps === step) for (const item of output.items) printed += item.length + 1
        if (printed > MAX_OUTPUT_CHARACTERS) throw new TooComplex('a word expands too far')
        return output
      } finally {
        depth--
      }
    },
  }
  return tracer
}

/** Works out what a script would do, without running any of it. */
export function traceScript(
  dialect: Dialect,
  text: string,
  start: Start,
  machine: Machine,
): Effects & { end: ShellState } {
  const tracer = createTracer(machine)
  const scope: Scope = {
    tracer,
    dialect,
    cwd: start.cwd,
    detached: start.detached ?? false,
    variables: new Map(start.variables),
    exported: new Set(start.exported),
    functions: new Map(),
    source: '',
    args: [],
    pushed: [],
    traps: [],
    jobs: [],
  }
  try {
    tracer.runScript(dialect, unmarked(text), scope)
  } catch (error) {
    // What was found before the limit still counts.
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error
    tracer.effects.gaps.push({ why: error instanceof TooComplex ? error.message : 'it is nested too deeply' })
  }
  const { writes, deletions, moves, gaps } = tracer.effects
  if ([writes, deletions, moves].filter((files) => files.splice(MAX_FILES).length).length)
    gaps.push({ why: 'it changes more than 1,000 paths' })
  const { cwd, variables, exported, strandedIn } = scope
  return { ...tracer.effects, end: { cwd, variables, exported, strandedIn } }
}
