// Joins the records of one agent step. DSH prepares a step's calls one at a time and commits their
// results one at a time, even when they run in parallel. So a hook without a call id belongs to
// the call just before it (PreToolUse) or to the result just after it (PostToolUse).
import { maskSecrets } from '../secrets/index.ts'
import { callIdOf, describeCall, oneLine } from './calls.ts'
import { addDecision, entryFor, hookEntry, placeOf } from './entries.ts'
import { asNumber, asText, type LogRecord } from './records.ts'
import type { CallRecords, Entry, Row } from './rows.ts'
import { flagSilentFailures } from './warnings.ts'

interface Call {
  id: string
  places: CallRecords
  facts: Partial<Row>
  approvalReason?: string
  hooks: Entry[]
}

export interface Step {
  entries: Entry[]
  /** The tool whose approval has no answer yet. */
  waitingFor?: string
}

/** Hooks that share a matcher differ only in the order in which they ran. */
function numberTwins(hooks: Entry[]): void {
  const seen = new Map<string, number>()
  for (const { row } of hooks) {
    if (row.source === 'bridle' || !row.hook) continue
    const key = `${row.source} ${row.point} ${row.hook}`
    const count = (seen.get(key) ?? 0) + 1
    seen.set(key, count)
    if (count > 1) row.hook += ` #${count}`
  }
}

function shareFacts(call: Call): void {
  for (const entry of call.hooks) {
    entry.call = call.places
    Object.assign(entry.row, call.facts).callId = call.id
    if (entry.row.decision === 'ask' || entry.row.kind === 'call') entry.row.reason ??= call.approvalReason
  }
  if (call.hooks.length > 1) numberTwins(call.hooks)
}

/** `cut`: a gap follows, which may hold the rest of the step. `running`: DSH may yet write the rest. */
export type StepEnd = 'over' | 'cut' | 'running'

export function joinStep(records: LogRecord[], turn: number, end: StepEnd): Step {
  const entries: Entry[] = []
  const calls = new Map<string, Call>()
  const allCalls: Call[] = []
  const bareCalls = new Map<Entry, Call>()
  const running = new Map<string, Entry>()
  const approvals = new Map<unknown, { call?: Call; tool: string }>()
  let preparing: Call | undefined
  let awaitingResult: Entry[] = []

  function newCall(id: string): Call {
    const call: Call = { id, places: { approvals: [] }, facts: {}, hooks: [] }
    calls.set(id, call)
    allCalls.push(call)
    return call
  }
  const callWith = (id: string): Call => calls.get(id) ?? newCall(id)

  function startHook(record: LogRecord): Entry {
    const entry = hookEntry(record, turn)
    const { callId, point } = entry.row
    const call = callId ? callWith(callId) : point === 'PreToolUse' ? preparing : undefined
    call?.hooks.push(entry)
    entries.push(entry)
    return entry
  }

  for (const record of records) {
    const { kind, data } = record
    if (kind === 'call') {
      preparing = newCall(callIdOf(data))
      preparing.facts = describeCall(data)
      preparing.places.start = placeOf(record)
      preparing.places.directory = record.directory
      entries.push(entryFor(record, 'call', turn))
      bareCalls.set(entries.at(-1)!, preparing)
    } else if (kind === 'invoked' || kind === 'decided') {
      const pair = `${asNumber(data.turn)} ${asText(data.point)} ${asText(data.handlerId)}`
      const invoked = kind === 'decided' ? running.get(pair) : undefined
      const entry = invoked ?? startHook(record)
      if (kind === 'invoked') running.set(pair, entry)
      else {
        running.delete(pair)
        if (invoked) invoked.own = [invoked.own[0]!, placeOf(record)]
        addDecision(entry, record)
        // A nested result is logged late, between the two records of the next call's hook.
        if (entry.row.point === 'PostToolUse' && !entry.row.callId) awaitingResult.push(entry)
      }
    } else if (kind === 'result') {
      const call = callWith(callIdOf(data))
      call.facts.outcome = data.isError ? 'error' : 'ok'
      call.places.result = placeOf(record)
      for (const entry of awaitingResult) call.hooks.push(entry)
      awaitingResult = []
    } else if (kind === 'asked') {
      const call = asText(data.callId) ? callWith(callIdOf(data)) : undefined
      approvals.set(data.id, { call, tool: oneLine(asText(data.toolName) ?? '') })
      if (!call) continue
      call.facts.approval = 'unanswered'
      call.approvalReason = maskSecrets(asText(data.reason) ?? '') || undefined
      call.places.approvals.push(placeOf(record))
    } else if (kind === 'answered') {
      const call = approvals.get(data.id)?.call
      approvals.delete(data.id)
      if (call) call.facts.approval = oneLine(asText(data.outcome) ?? '')
      call?.places.approvals.push(placeOf(record))
    } else if (kind === 'compaction') entries.push(entryFor(record, 'compaction', turn))
  }

  // With no result to go by, a PostToolUse hook is linked only where a single call is still open.
  const open = allCalls.filter(({ places }) => !places.result)
  if (open.length === 1 && end !== 'cut')
    for (const entry of [...awaitingResult, ...running.values()])
      if (entry.row.point === 'PostToolUse' && !entry.row.callId) open[0]!.hooks.push(entry)

  for (const [entry, call] of bareCalls) if (!call.hooks.length) call.hooks.push(entry)
  allCalls.forEach(shareFacts)
  const shown = entries.filter((entry) => entry.row.kind !== 'call' || entry.call)
  flagSilentFailures(shown, end === 'over')
  return { entries: shown, waitingFor: approvals.values().next().value?.tool }
}
