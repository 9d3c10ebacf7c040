// Feeds a recorded call to a hook, with the payload that DSH's Claude Code or Codex bridge would send.
import { resolve } from 'node:path'
import { maskSecrets } from '../secrets/index.ts'
import { BridleError, t } from '../text/index.ts'
import { firstRowOfEachCall, workspaceOf } from './audit.ts'
import { readCall, readResultText } from './details.ts'
import { withLog } from './log-file.ts'
import type { Reading } from './reader.ts'
import { asObject, asText } from './records.ts'
import type { Entry } from './rows.ts'
import { runHook, type HookRun } from './run-hook.ts'

export interface ReplayRequest {
  hook: string
  /** The newest call when absent. */
  callId?: string
  point: 'PreToolUse' | 'PostToolUse'
  dialect: 'claude-code' | 'codex'
  timeoutMs: number
}

export interface Replay extends HookRun {
  callId?: string
  tool?: string
  target?: string
}

function payloadFor(reading: Reading, entry: Entry, { point, dialect }: ReplayRequest): object {
  return withLog(reading.file, (file) => {
    const { tool, callId, arguments: input } = readCall(file, entry)
    const codex = dialect === 'codex'
    return {
      session_id: reading.header?.id ?? '',
      transcript_path: resolve(reading.file),
      cwd: workspaceOf(reading),
      hook_event_name: point,
      ...(codex && { model: '', permission_mode: 'default', turn_id: String(entry.row.turn) }),
      tool_name: tool,
      tool_input: codex ? { command: asText(asObject(input).command) ?? '' } : input,
      tool_use_id: callId,
      ...(point === 'PostToolUse' && { tool_response: readResultText(file, entry) }),
    }
  })
}

/** The hook runs in the current folder: a log must not choose which `./hook.sh` is started. */
export async function replayCall(reading: Reading, request: ReplayRequest): Promise<Replay> {
  const { hook, callId, timeoutMs } = request
  const entry = firstRowOfEachCall(reading.entries).findLast(({ row }) => !callId || row.callId === callId)
  if (!entry) {
    const message = callId ? t('The log has no tool call with the id {0}.', callId) : t('The log has no tool calls.')
    throw new BridleError('no-call', message)
  }
  const input = `${JSON.stringify(payloadFor(reading, entry, request))}\n`
  const run = await runHook(hook, input, { ...process.env, CLAUDE_PROJECT_DIR: workspaceOf(reading) }, timeoutMs)
  const { row } = entry
  return {
    callId: row.callId,
    tool: row.tool,
    target: row.target,
    ...run,
    stdout: maskSecrets(run.stdout),
    stderr: maskSecrets(run.stderr),
  }
}
