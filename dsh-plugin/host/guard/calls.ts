// Reads each tool call once, for the guard and the cards alike, and follows the shells that keep their state.
import { readCall, type Activity } from '../../core/guard/index.ts'
import type { ShellState } from '../../core/shell/index.ts'
import { currentDirectory, messageText } from '../compat.ts'
import type { Agent, Session, ToolExecution, ToolResult } from '../dsh-api.ts'
import type { Feature } from '../feature.ts'

const activities = new WeakMap<ToolExecution, Activity>()
/** Whether an agent's shell tools are the persistent ones. Asking DSH costs more than judging a call. */
const persistence = new WeakMap<Agent, { bash?: boolean; pwsh?: boolean }>()
const shells = new WeakMap<Session, Map<string, ShellState>>()

const argumentOf = (exec: ToolExecution, name: string): unknown =>
  (exec.arguments as Record<string, unknown> | null)?.[name]

/** The name of the lasting shell that a call types into. The persistent tools differ from the plain ones only in taking no `workdir`. */
function shellName({ ctx }: Feature, exec: ToolExecution): string | undefined {
  if (exec.name === 'terminal_send') return `terminal ${String(argumentOf(exec, 'sessionId'))}`
  if (exec.name !== 'bash' && exec.name !== 'pwsh') return
  if (!exec.agent) return
  const known = persistence.get(exec.agent) ?? {}
  persistence.set(exec.agent, known)
  known[exec.name] ??= !(
    'workdir' in (ctx.tools.get(exec.name, exec.agent)?.parameters?.properties ?? { workdir: true })
  )
  return known[exec.name] ? exec.name : undefined
}

export function activityOf(feature: Feature, exec: ToolExecution): Activity {
  const known = activities.get(exec)
  if (known) return known
  const session = exec.agent?.session
  const remembered = session && shells.get(session)
  const activity = readCall(
    { tool: exec.name, arguments: exec.arguments },
    {
      homes: feature.homes,
      workspace: session?.header.cwd ?? feature.homes.home,
      directory: session && currentDirectory(feature.ctx, session),
      shell: remembered?.get(shellName(feature, exec) ?? ''),
    },
  )
  activities.set(exec, activity)
  return activity
}

/** Call it after a tool has run. */
export function rememberShell(feature: Feature, exec: ToolExecution, result: ToolResult, session: Session): void {
  const remember = (name: string, state: ShellState): void =>
    void shells.set(session, (shells.get(session) ?? new Map()).set(name, state))
  if (exec.name === 'terminal_open') {
    const [, id] = /^started terminal session (\S+)/.exec(messageText(result)) ?? []
    const { zone } = activityOf(feature, exec)
    const cwd = argumentOf(exec, 'cwd')
    if (id && typeof cwd === 'string')
      remember(`terminal ${id}`, {
        cwd: zone.paths.resolve(zone.workspace, cwd),
        variables: new Map(),
        exported: new Set(),
      })
    return
  }
  const name = shellName(feature, exec)
  if (!name) return
  const { end, zone } = activityOf(feature, exec)
  if (/The persistent \w+ shell was reset/.test(messageText(result))) shells.get(session)?.delete(name)
  // A `cd` to a folder that is still missing has failed.
  else if (end) remember(name, end.strandedIn && zone.disk.isMissing(end.cwd) ? { ...end, cwd: end.strandedIn } : end)
}
