// Writes logs as DSH does: the same records in the same order, and one checksummed frame for each batch.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { constants, zstdCompressSync } from 'node:zlib'

const WINDOW_OF_2_MB = 0x58
export const START = new Date(2025, 11, 18, 14, 2, 7).getTime()

export function frame(text) {
  const params = { [constants.ZSTD_c_checksumFlag]: 1, [constants.ZSTD_c_contentSizeFlag]: 0 }
  const bytes = zstdCompressSync(text, { params })
  // DSH streams its input, so its encoder cannot shrink the window to fit.
  bytes[5] = WINDOW_OF_2_MB
  return bytes
}

export function createLog(header = {}) {
  const { version = 4, id = 'session-1', createdAt = START } = header
  const batches = [`${JSON.stringify({ type: 'session', version, id, createdAt, cwd: '/ws/app', ...header })}\n`, '']
  const nestedType = version >= 3 ? 'tool/ptc-dispatch' : 'tool/code-dispatch'
  let [seq, time, turn, step, calls, handlers] = [0, createdAt, 0, 0, 0, 0]

  const log = {
    batches,
    event(type, data = {}) {
      batches[batches.length - 1] += `${JSON.stringify({ type, seq: seq++, time: (time += 3), data })}\n`
      return log
    },
    /** Ends the batch. */
    flush: () => (batches.at(-1) && batches.push(''), log),
    wait: (milliseconds) => ((time += milliseconds), log),
    title: (title) => log.event('session/title', { title }),
    turn: () => ((step = 0), log.event('turn/start', { turn: ++turn }).step()),
    step: () => log.flush().event('step/start', { turn, step: ++step }),
    end: () => log.event('turn/end', { turn, reason: { kind: 'completed' } }).flush(),
    call(name, input) {
      const callId = `call_${++calls}`
      log.event('tool/call', { turn, step, callId, name, arguments: JSON.stringify(input) })
      return callId
    },
    result(callId, output = 'ok', isError = false, meta?) {
      const source = { kind: 'tool', callId }
      const content = typeof output === 'string' ? [{ type: 'text', text: output }] : output
      const message =
        version >= 4
          ? { role: 'tool', source, toolCallId: callId, content, isError, id: `m${seq}` }
          : {
              source,
              content: [{ type: 'tool-result', toolCallId: callId, content, isError }],
              role: 'user',
              id: `m${seq}`,
            }
      return log.flush().event('tool/result', { turn, step, message, meta })
    },
    nested(rootCallId, name, input) {
      const data = { rootCallId, subCallId: `${rootCallId}:code:${++calls}`, name, arguments: input }
      log.event(`${nestedType}-start`, data)
      const finish = (text = 'ok') =>
        log.event(nestedType, { ...data, isError: false, content: [{ type: 'text', text }] })
      return { id: data.subCallId, finish }
    },
    /** Starts a stock hook, and returns the function that records its result. */
    invoke(point, matcher, handlerId = `claude-code:${point}:${++handlers}`) {
      log.event('hook/invoked', { turn, point, dialect: 'claude-code', handlerId, matcher })
      return (result = {}) =>
        log.event('hook/result', { turn, point, handlerId, decision: 'pass', exitCode: 0, durationMs: 12, ...result })
    },
    hook: (point, matcher, result = {}) => log.invoke(point, matcher)(result),
    guard(callId, decision = 'pass', rule = 'guard', stderrSummary?) {
      const finish = log.invoke('PreToolUse', undefined, `bridle:${rule}:${callId}`)
      return finish({ decision, exitCode: undefined, stderrSummary, durationMs: 0.1 + (seq % 7) / 10 })
    },
    /** Returns the function that answers. */
    ask(callId, reason?) {
      const approval = `approval-${seq}`
      log.event('approval/asked', { id: approval, toolName: 'bash', callId, reason })
      return (outcome) => log.event('approval/decided', { id: approval, outcome })
    },
    /** A step with one shell call that no hook saw. */
    bare: (command) => log.step().result(log.call('bash', { command })),
    /** A step with one shell call that our guard judged. */
    guarded(command, decision = 'pass', rule = 'guard', reason?) {
      const callId = log.step().call('bash', { command })
      return log.guard(callId, decision, rule, reason).result(callId, reason, decision !== 'pass')
    },
    text: () => batches.join(''),
    frames: () => batches.filter(Boolean).map(frame),
    /** Takes the batches written since the last `save` or `take`, to append to a file. */
    take() {
      const fresh = Buffer.concat(log.frames())
      batches.splice(0, Infinity, '')
      return fresh
    },
    /** Writes a session folder below `parent`, and returns the log's path. */
    save(parent, { plain = false } = {}) {
      const name = `session${version ? `.v${version}` : ''}.jsonl${plain ? '' : '.zstd'}`
      mkdirSync(join(parent, id), { recursive: true })
      writeFileSync(join(parent, id, name), plain ? log.text() : log.take())
      return join(parent, id, name)
    },
  }
  return log
}
