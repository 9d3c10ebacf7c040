// Turns a log's chunks, in order, into its rows and its state.
import { oneLine } from './calls.ts'
import { gapAtLine, type Chunk } from './chunks.ts'
import { LIVE_MS } from './format.ts'
import { joinStep, type StepEnd } from './join.ts'
import { asNumber, asText, readRecords, type LogRecord } from './records.ts'
import type { Entry, Gap, Header } from './rows.ts'

export interface Snapshot {
  /** Oldest first. */
  entries: Entry[]
  title?: string
  turnOpen: boolean
  waitingFor?: string
}

export class Timeline {
  private readonly header: Header | undefined
  private settled: Entry[] = []
  /** The records of the step that has not ended. They are joined afresh each time. */
  private step: LogRecord[] = []
  private inherited: boolean
  private title?: string
  private label?: string
  private directory?: string
  private turnOpen = false
  private turn = 0
  private time: number
  /** A reading that starts inside a step would link its records wrongly. */
  private insideStep: boolean

  constructor(header: Header | undefined, fromMiddle = false) {
    this.header = header
    this.time = header?.createdAt ?? 0
    this.inherited = !fromMiddle && header?.isSeeded === true
    this.insideStep = fromMiddle
  }

  get length(): number {
    return this.settled.length
  }

  add(chunk: Chunk): void {
    const { start, end, damage } = chunk
    for (const record of readRecords(chunk))
      if (record.kind === 'unreadable') this.addGap(gapAtLine(chunk, record.line))
      else this.addRecord(record)
    if (damage) this.addGap({ start, end, cause: damage })
  }

  /** The state so far, with the chunks of a tail that may yet change. They leave no trace here. */
  snapshot(tail: Chunk[] = []): Snapshot {
    const copy = new Timeline(this.header)
    Object.assign(copy, this, { settled: [...this.settled], step: [...this.step] })
    for (const chunk of tail) copy.add(chunk)
    const waitingFor = copy.endStep(Date.now() - copy.time < LIVE_MS ? 'running' : 'over')
    return { entries: copy.settled, title: copy.label ?? copy.title, turnOpen: copy.turnOpen, waitingFor }
  }

  private addRecord(record: LogRecord): void {
    const { kind, data } = record
    // A gap may have swallowed the marker. What is newer than the fork itself is its own.
    if (this.inherited && this.settled.length && record.time > this.header!.createdAt) this.inherited = false
    if (kind === 'title') this.title = oneLine(asText(data.title) ?? '') || this.title
    else if (kind === 'subagent') this.label = oneLine(asText(data.label) ?? '') || undefined
    else if (kind === 'moved') this.directory = asText(data.cwd)
    else if (kind === 'end-seed' && data.inherited) this.dropInherited()
    else if (kind === 'header' || this.inherited || record.seq < (this.header?.seedLength ?? 0)) return
    else if (kind === 'step-start' || kind === 'turn-start' || kind === 'turn-end') {
      this.endStep('over')
      this.insideStep = false
      this.turnOpen = kind !== 'turn-end'
      this.turn = asNumber(data.turn) ?? this.turn
    } else if (!this.insideStep) this.step.push(record)
    if (kind === 'call') record.directory = this.directory
    this.time = record.time
  }

  /** A fork of a fork has several markers, and owns only what follows the last. */
  private dropInherited(): void {
    this.settled = this.settled.filter(({ row }) => row.gap)
    this.step = []
    this.inherited = this.turnOpen = false
  }

  private addGap(gap: Gap): void {
    if (this.insideStep) return
    this.endStep('cut')
    const last = this.settled.at(-1)?.row.gap
    const adjoins = last?.cause === gap.cause && gap.start <= last.end
    if (adjoins) this.settled.pop()
    const whole = adjoins ? { ...gap, start: last.start } : gap
    // Two bad lines in one frame have the same start.
    const id = `gap-${whole.start}-${this.settled.length}`
    this.settled.push({ row: { id, kind: 'gap', time: this.time, turn: this.turn, gap: whole }, own: [] })
  }

  /** Returns the tool that the step leaves waiting for approval. */
  private endStep(end: StepEnd): string | undefined {
    if (!this.step.length) return undefined
    const { entries, waitingFor } = joinStep(this.step, this.turn, end)
    for (const entry of entries) this.settled.push(entry)
    this.step = []
    return waitingFor
  }
}
