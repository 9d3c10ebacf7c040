// Feeds a recorded call to a hook, with the payload that DSH's Claude Code or Codex bridge would send.
import { spawnSync } from 'node:child_process'
import { resolve } from 'node:path'
import { maskSecrets } from '../secrets/index.ts'
import { BridleError, errorCode, t } from '../text/index.ts'
import { firstRowOfEachCall, workspaceOf } from './audit.ts'
import { readCall, readResultText } from './details.ts'
import { withLog } from './log-file.ts'
import type { Reading } from './reader.ts'
import { asObject, asText } from './records.ts'
import type { Entry } from './rows.ts'

export interface ReplayRequest {
  hook: string
  /** The newest call when absent. */
  callId?: string
  point: 'PreToolUse' | 'PostToolUse'
  dialect: 'claude-code' | 'codex'
  timeoutMs: number
}

export interface Replay {
  callId?: string
  tool?: string
  target?: string
  /** Null when the hook was ended. */
  exitCode: number | null
  timedOut: boolean
  durationMs: number
  stdout: string
  stderr: string
}

const MAX_OUTPUT_BYTES = 16 * 1024 ** 2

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
export function replayCall(reading: Reading, request: ReplayRequest): Replay {
  const { hook, callId, timeoutMs } = request
  const entry = firstRowOfEachCall(reading.entries).findLast(({ row }) => !callId || row.callId === callId)
  if (!entry) {
    const message = callId ? t('The log has no tool call with the id {0}.', callId) : t('The log has no tool calls.')
    throw new BridleError('no-call', message)
  }
  const input = `${JSON.stringify(payloadFor(reading, entry, request))}\n`
  const started = performance.now()
  const { status, stdout, stderr, error } = spawnSync(hook, {
    input,
    // PowerShell would turn exit code 2 into 1, so Windows gets cmd.
    shell: process.platform === 'win32' || 'bash',
    env: { ...process.env, CLAUDE_PROJECT_DIR: workspaceOf(reading) },
    encoding: 'utf8',
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
    maxBuffer: MAX_OUTPUT_BYTES,
  })
  const timedOut = errorCode(error) === 'ETIMEDOUT'
  // A hook need not read its input.
  if (error && !timedOut && !['EPIPE', 'EOF'].includes(errorCode(error) ?? '')) throw error
  const { row } = entry
  return {
    callId: row.callId,
    tool: row.tool,
    target: row.target,
    exitCode: status,
    timedOut,
    durationMs: performance.now() - started,
    stdout: maskSecrets(stdout),
    stderr: maskSecrets(stderr),
  }
}
