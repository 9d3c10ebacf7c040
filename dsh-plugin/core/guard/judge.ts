import { loadSettings } from '../config/index.ts'
import { findProjectRoot, type Homes } from '../paths/index.ts'
import { simpleCommands } from '../shell/index.ts'
import { blockDestructiveCommand } from './rules/block-destructive-command.ts'

export interface ToolCall {
  tool: string
  arguments: unknown
}

export interface GuardContext {
  homes: Homes
  workspace: string
}

export interface Verdict {
  decision: 'allow' | 'ask' | 'deny'
  rule: string | null
  reason: string | null
  /** The verdict rests on files or git state, which may since have changed. */
  dependsOnFiles: boolean
}

export async function judgeCall(call: ToolCall, { homes, workspace }: GuardContext): Promise<Verdict> {
  const rule = 'block-destructive-command'
  const mode = loadSettings(homes, findProjectRoot(workspace) ?? workspace).settings.guard.rules[rule]
  const command = (call.arguments as { command?: unknown } | null)?.command
  const reason =
    call.tool === 'bash' &&
    typeof command === 'string' &&
    simpleCommands(command).map(blockDestructiveCommand).find(Boolean)
  return reason && mode !== 'off'
    ? { decision: mode, rule, reason, dependsOnFiles: false }
    : { decision: 'allow', rule: null, reason: null, dependsOnFiles: false }
}
