// Picks the records that matter out of a chunk's lines. Most bytes are skipped without being parsed.
import type { Chunk } from './chunks.ts'
import type { Place } from './rows.ts'

export type Json = Record<string, unknown>

const KINDS = {
  session: 'header',
  'session/title': 'title',
  'session/end-seed': 'end-seed',
  'subagent/descriptor': 'subagent',
  'turn/start': 'turn-start',
  'turn/end': 'turn-end',
  'step/start': 'step-start',
  'working-directory/change': 'moved',
  'compaction/start': 'compaction',
  'tool/call': 'call',
  'tool/code-dispatch-start': 'call',
  'tool/ptc-dispatch-start': 'call',
  'tool/result': 'result',
  'tool/code-dispatch': 'result',
  'tool/ptc-dispatch': 'result',
  'hook/invoked': 'invoked',
  'hook/result': 'decided',
  'approval/asked': 'asked',
  'approval/decided': 'answered',
} as const

export interface LogRecord extends Place {
  kind: (typeof KINDS)[keyof typeof KINDS] | 'unreadable'
  seq: number
  time: number
  /** For a result only `callId` and `isError`: the rest is read on demand. For the header, the whole line. */
  data: Json
  unverified: boolean
  /** For a call: where the session's tools ran, once that has moved. */
  directory?: string
}

export const asObject = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {})
export const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)
export const asNumber = (value: unknown): number | undefined => (Number.isFinite(value) ? Number(value) : undefined)

const kindsByType = new Map<unknown, LogRecord['kind']>(Object.entries(KINDS))
export const kindOf = (record: Json): LogRecord['kind'] | undefined => kindsByType.get(record.type)

const OPENING = Buffer.from('{"type":"')
const [NEWLINE, QUOTE, CLOSING_BRACE] = Buffer.from('\n"}')

/** Hashes the type that opens a line, to spare a string for each. Undefined when the line opens otherwise. */
function typeHash(text: Buffer, start: number, end: number): number | undefined {
  for (let index = 0; index < OPENING.length; index++) if (text[start + index] !== OPENING[index]) return undefined
  let hash = 0
  for (let at = start + OPENING.length; at < end; at++) {
    if (text[at] === QUOTE) return hash
    hash = (hash * 31 + text[at]!) & 0xffffff
  }
  return undefined
}

const hashOf = (type: string): number | undefined => typeHash(Buffer.from(`{"type":"${type}"`), 0, Infinity)
const WANTED = new Set(Object.keys(KINDS).map(hashOf))
const RESULT = hashOf('tool/result')

/** The content and error flag of a result. Before format 4 they lie in a block of their own. */
export function resultOf(data: Json): { callId?: string; isError: boolean; body: Json } {
  const message = asObject(data.message ?? data)
  const first = asObject(asObject(message.content)[0])
  const body = first.type === 'tool-result' ? first : message
  return { callId: asText(data.subCallId ?? asObject(message.source).callId), isError: body.isError === true, body }
}

const RESULT_HEAD =
  /^\{"type":"tool\/result","seq":(\d+),"time":(\d+),"data":\{"turn":\d+,"step":\d+,"message":\{(?:"role":"\w+",)?"source":\{"kind":"tool","callId":"([ !#-[\]-~]+)"/
const ERROR_FLAG = Buffer.from('"isError":')
const ERROR_TAIL = /^"isError":(true|false)(?:\}\],"role":"user"|,"id":")/

type Content = Pick<LogRecord, 'kind' | 'seq' | 'time' | 'data'>
const UNREADABLE: Content = { kind: 'unreadable', seq: 0, time: 0, data: {} }

/** Results are most of a log. One that is laid out as DSH writes it is read from its two ends. */
function skimResult(text: Buffer, start: number, end: number): Content | undefined {
  const head = RESULT_HEAD.exec(text.toString('latin1', start, Math.min(end, start + 256)))
  const flagAt = head ? text.lastIndexOf(ERROR_FLAG, end - ERROR_FLAG.length) : -1
  const flag = flagAt > start && ERROR_TAIL.exec(text.toString('latin1', flagAt, flagAt + 32))
  if (!head || !flag) return undefined
  const data = { callId: head[3], isError: flag[1] === 'true' }
  return { kind: 'result', seq: Number(head[1]), time: Number(head[2]), data }
}

/** Undefined unless the line is a JSON object with a type. */
export function parseLine(text: Buffer, start: number, end = text.indexOf(NEWLINE!, start)): Json | undefined {
  try {
    // Trimming also drops a byte order mark.
    const record = asObject(JSON.parse(text.toString('utf8', start, end < 0 ? text.length : end).trim()))
    return typeof record.type === 'string' ? record : undefined
  } catch {
    return undefined
  }
}

function readLine(text: Buffer, start: number, end: number): Content | undefined {
  const hash = text[end - 1] === CLOSING_BRACE ? typeHash(text, start, end) : undefined
  if (hash !== undefined && !WANTED.has(hash)) return undefined
  const skimmed = hash === RESULT && skimResult(text, start, end)
  if (skimmed) return skimmed

  const record = parseLine(text, start, end)
  if (!record) return text.toString('utf8', start, end).trim() ? UNREADABLE : undefined
  const kind = kindOf(record)
  if (!kind) return undefined
  let data = kind === 'header' ? record : asObject(record.data)
  if (kind === 'result') {
    const { callId, isError } = resultOf(data)
    data = { callId, isError }
  }
  return { kind, seq: asNumber(record.seq) ?? 0, time: asNumber(record.time) ?? 0, data }
}

export function readRecords({ start, end: chunkEnd, text, damage }: Chunk): LogRecord[] {
  const chunk = { start, end: chunkEnd }
  const records: LogRecord[] = []
  const unverified = damage !== undefined
  for (let line = 0, end; line < text.length; line = end + 1) {
    end = text.indexOf(NEWLINE!, line)
    if (end < 0) end = text.length
    const found = readLine(text, line, end)
    if (found)
      records.push({ kind: found.kind, seq: found.seq, time: found.time, data: found.data, chunk, line, unverified })
  }
  return records
}
