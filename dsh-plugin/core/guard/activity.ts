// Turns a call of any of DSH's tools into what it would do. Rules and cards both read the result.
import { expandHome } from '../paths/index.ts'
import { noEffects, patchEffects, traceScript, type Dialect, type Effects, type ShellState } from '../shell/index.ts'
import { openZone, type GuardContext, type Zone } from './zone.ts'

export interface ToolCall {
  tool: string
  /** Not yet validated by DSH: any JSON value. */
  arguments: unknown
}

export interface Activity extends Effects {
  tool: string
  args: Record<string, unknown>
  zone: Zone
  /** What the reading tools look at. */
  reads: string[]
  /** The shell's state after the command. */
  end?: ShellState
}

const MAX_ARGUMENT_CHARACTERS = 32 * 1024 ** 2
// A call that DSH ends this soon is a check that a server starts, not a wait for it.
const SHORT_TIMEOUT_MS = 30_000

type Reader = (activity: Activity, context: GuardContext) => void

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '')

const pathOf = ({ zone }: Activity, context: GuardContext, path: unknown): string =>
  zone.paths.resolve(context.directory ?? zone.workspace, expandHome(textOf(path), zone.homes.home))

function addWrite(
  activity: Activity,
  context: GuardContext,
  path: unknown,
  content: unknown,
  replaces?: unknown,
): void {
  if (!textOf(path)) return
  activity.writes.push({
    path: pathOf(activity, context, path),
    content: textOf(content),
    authored: true,
    replaces: replaces === undefined ? undefined : textOf(replaces),
  })
}

function addScript(
  activity: Activity,
  context: GuardContext,
  dialect: Dialect,
  script: unknown,
  detached: boolean,
): void {
  const start = { cwd: pathOf(activity, context, activity.args.workdir), ...context.shell, detached }
  Object.assign(activity, traceScript(dialect, textOf(script), start, activity.zone.disk))
}

const shell =
  (dialect: Dialect): Reader =>
  (activity, context) => {
    const { command, run_in_background, timeoutMs } = activity.args
    const isBrief = typeof timeoutMs === 'number' && timeoutMs > 0 && timeoutMs <= SHORT_TIMEOUT_MS
    addScript(activity, context, dialect, command, run_in_background === true || isBrief)
  }

const applyPatch: Reader = (activity, context) =>
  void Object.assign(
    activity,
    patchEffects(textOf(activity.args.input), (path) => pathOf(activity, context, path)),
  )

const strReplaceEditor: Reader = (activity, context) => {
  const { command, path, file_text, new_str, old_str } = activity.args
  if (command === 'view') activity.reads.push(pathOf(activity, context, path))
  else if (command === 'create') addWrite(activity, context, path, file_text)
  else addWrite(activity, context, path, new_str, old_str ?? '')
}

const GATED = new Map<string, Reader>([
  ['bash', shell('bash')],
  ['pwsh', shell('powershell')],
  ['write', (activity, context) => addWrite(activity, context, activity.args.file_path, activity.args.content)],
  [
    'edit',
    (activity, context) =>
      addWrite(activity, context, activity.args.file_path, activity.args.new_string, activity.args.old_string ?? ''),
  ],
  ['str_replace_editor', strReplaceEditor],
  ['apply_patch', applyPatch],
  // A terminal is where a server belongs, so nothing in one counts as the foreground.
  [
    'terminal_send',
    (activity, context) =>
      addScript(
        activity,
        context,
        activity.zone.disk.platform === 'win32' ? 'powershell' : 'bash',
        activity.args.text,
        true,
      ),
  ],
  ['plugin_manager', () => {}],
])

const readsFiles: Reader = (activity, context) => {
  const { file_path, path, pattern } = activity.args
  const inside = activity.tool === 'glob' && !textOf(pattern).startsWith('!') ? `/${textOf(pattern)}` : ''
  activity.reads.push(pathOf(activity, context, file_path ?? path) + inside)
}

/** Whether the guard judges this tool. The others only read, or are not known to it. */
export const isGated = (tool: string): boolean => GATED.has(tool)

/** It never throws: a failure becomes a gap, which the guard asks about. */
export function readCall({ tool, arguments: given }: ToolCall, context: GuardContext): Activity {
  const args = typeof given === 'object' && given !== null ? (given as Record<string, unknown>) : {}
  const activity: Activity = { ...noEffects(), tool, args, zone: openZone(context), reads: [] }
  try {
    const reader = /^(read|glob|grep)$/.test(tool) ? readsFiles : GATED.get(tool)
    if (reader && Object.values(args).some((value) => textOf(value).length > MAX_ARGUMENT_CHARACTERS))
      activity.gaps.push({ why: 'it is longer than 32 MiB' })
    else reader?.(activity, context)
  } catch (error) {
    activity.gaps.push({ why: `reading it failed (${String(error)})` })
  }
  return activity
}
