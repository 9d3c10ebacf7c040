// Makes the rows of single records. join.ts links them.
import { maskSecrets } from '../secrets/index.ts'
import { oneLine } from './calls.ts'
import { asNumber, asText, type LogRecord } from './records.ts'
import type { Entry, Place, Row } from './rows.ts'

const GUARD_HANDLER = /^bridle:([^:]+):(.+)$/s

export const placeOf = ({ chunk, line }: LogRecord): Place => ({ chunk, line })

export function entryFor(record: LogRecord, kind: Row['kind'], turn: number): Entry {
  const { seq, time, data, unverified } = record
  const row: Row = { id: `${seq}-${time}`, kind, time, turn: asNumber(data.turn) ?? turn }
  if (unverified) row.unverified = true
  return { row, own: kind === 'call' ? [] : [placeOf(record)] }
}

/** `record` is the first of a pair, or the second when the first is lost. */
export function hookEntry(record: LogRecord, turn: number): Entry {
  const { seq, time, data, unverified } = record
  const handlerId = maskSecrets(asText(data.handlerId) ?? '')
  const guard = GUARD_HANDLER.exec(handlerId)
  // Naming every member now spares each of many thousand rows from being regrown.
  const row: Row = {
    id: `${seq}-${time}`,
    kind: 'hook',
    time,
    turn: asNumber(data.turn) ?? turn,
    point: oneLine(asText(data.point) ?? ''),
    handlerId,
    source: guard ? 'bridle' : asText(data.dialect),
    hook: guard?.[1] ?? (record.kind === 'invoked' ? oneLine(asText(data.matcher) || '*') : undefined),
    callId: guard?.[2],
    unverified: unverified || undefined,
    decision: undefined,
    durationMs: undefined,
    exitCode: undefined,
    reason: undefined,
    tool: undefined,
    target: undefined,
    path: undefined,
    nested: undefined,
    outcome: undefined,
  }
  return { row, own: [placeOf(record)], call: undefined }
}

export function addDecision({ row }: Entry, { time, data, unverified }: LogRecord): void {
  const reason = asText(data.stderrSummary)
  row.time = time
  row.decision = oneLine(asText(data.decision) ?? '')
  row.durationMs = asNumber(data.durationMs)
  row.exitCode = asNumber(data.exitCode)
  row.reason = reason && maskSecrets(reason)
  if (unverified) row.unverified = true
}
