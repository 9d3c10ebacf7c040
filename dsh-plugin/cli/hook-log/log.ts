import { once } from 'node:events'
import { setFlagsFromString } from 'node:v8'
import {
  auditSession,
  countRows,
  countUnguarded,
  explainGap,
  explainUnguarded,
  findLog,
  findLogs,
  followLog,
  LogReader,
  maskedRecords,
  summarizeHooks,
  type Entry,
  type Row,
} from '../../core/hook-log/index.ts'
import { findHomes } from '../../core/paths/index.ts'
import { errorMessage, t } from '../../core/text/index.ts'
import { print, printable, type OutputOptions } from '../output.ts'
import { rowLines, summaryLines } from './lines.ts'

interface LogOptions extends OutputOptions {
  summary?: boolean
  raw?: boolean
  follow?: boolean
  audit?: boolean
}

const LINES_A_WRITE = 500

function complain(message: string): void {
  console.error(`bridle: ${printable(message)}`)
  process.exitCode = 1
}

function reportGaps(entries: Entry[], file?: string): void {
  for (const { row } of entries) if (row.gap) complain(`${file ? `${file}: ` : ''}${explainGap(row.gap)}`)
}

async function write(lines: string[]): Promise<void> {
  if (lines.length && !process.stdout.write(`${lines.join('\n')}\n`)) await once(process.stdout, 'drain')
}

function publicFields(row: Row): object {
  const { time, turn, point, handlerId, decision, durationMs, tool, callId, reason, approval } = row
  const fields = { time, turn, point, handlerId, decision, durationMs, tool, callId, reason, approval }
  const { exitCode, target, outcome, warning, unverified, session, dependsOnFiles } = row
  const rule = row.source === 'bridle' ? row.hook : undefined
  return Object.assign(fields, { rule, exitCode, target, outcome, warning, unverified, session, dependsOnFiles })
}

/** As JSON, only hook results. */
async function printRows({ json }: OutputOptions, entries: Entry[]): Promise<void> {
  const rows = entries.map(({ row }) => row).filter((row) => (json ? row.decision !== undefined : !row.gap))
  const line = (row: Row): string => (json ? JSON.stringify(publicFields(row)) : printable(rowLines(row)))
  for (let at = 0; at < rows.length; at += LINES_A_WRITE) await write(rows.slice(at, at + LINES_A_WRITE).map(line))
}

async function printRaw(path: string): Promise<void> {
  const gaps: string[] = []
  for await (const found of maskedRecords(findLog(path)))
    if ('gap' in found) gaps.push(explainGap(found.gap))
    else await write([printable(JSON.stringify(found.record))])
  gaps.forEach(complain)
}

async function printAudit(path: string, options: OutputOptions): Promise<void> {
  const totals = { calls: 0, findings: 0 }
  for (const file of findLogs(path))
    try {
      const reading = await new LogReader(file).read()
      const { judged, findings } = await auditSession(reading, findHomes())
      totals.calls += judged
      totals.findings += findings.length
      if (findings.length && !options.json) print(options, null, () => `${reading.title ?? ''}  ${file}`.trim())
      await printRows(options, findings)
      reportGaps(reading.entries, file)
    } catch (error) {
      complain(errorMessage(error))
    }
  const verdict = t(
    "Calls that the guard did not see: {0}. Today's rules would deny or ask about {1}.",
    totals.calls,
    totals.findings,
  )
  if (!options.json) await write([verdict])
}

/** A row is printed when its hook has decided, and again when its approval is answered. */
function follow(path: string, options: OutputOptions): void {
  const printed = new Map<string, string | undefined>()
  function isNew(row: Row, mayChange: boolean): boolean {
    if (row.unverified || row.gap?.cause === 'torn') return false
    const undecided = row.kind === 'call' ? !row.outcome && !row.approval : row.kind === 'hook' && !row.decision
    if (mayChange && undecided) return false
    const state = row.decision === 'ask' || row.kind === 'call' ? row.approval : undefined
    if (printed.has(row.id) && printed.get(row.id) === state) return false
    printed.set(row.id, state)
    return true
  }
  const stop = followLog(path, {
    async onReading({ entries, turnOpen }) {
      const fresh = entries.filter(({ row }) => isNew(row, turnOpen && row.turn === entries.at(-1)!.row.turn))
      await printRows(options, fresh)
      reportGaps(fresh)
    },
    onError(error) {
      complain(errorMessage(error))
      stop()
    },
  })
}

export async function showLog(path: string, options: LogOptions): Promise<void> {
  // By default even a small log makes V8 optimise the decoder, and Node waits 20 ms for that before it exits.
  setFlagsFromString('--wasm-tiering-budget=50000000')
  if (options.follow) return follow(path, options)
  if (options.audit) return printAudit(path, options)
  if (options.raw) return printRaw(path)

  const { entries } = await new LogReader(path).read()
  if (options.summary) {
    const [counts, hooks] = [countRows(entries), summarizeHooks(entries)]
    print(options, { counts, hooks }, () => summaryLines(counts, hooks))
  } else await printRows(options, entries)
  if (!options.json) {
    const empty = !entries.length && !options.summary && t('This session has no hook decisions or tool calls.')
    const notice = empty || explainUnguarded(await countUnguarded(entries))
    if (notice) await write([notice])
  }
  reportGaps(entries)
}
