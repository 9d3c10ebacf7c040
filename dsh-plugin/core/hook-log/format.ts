// How rows read, the same in the viewer and on the command line. Browser code imports this file.
import { t } from '../text/index.ts'
import type { Gap, Row, Warning } from './rows.ts'
import type { Counts } from './summary.ts'

/** From the calmest to the loudest. */
export const TONES = ['plain', 'passed', 'asked', 'warning', 'denied'] as const
export type Tone = (typeof TONES)[number]

export const isDenial = ({ decision }: Partial<Row>): boolean =>
  decision === 'deny' || decision === 'block' || decision === 'stop'

/** DSH also asks without any hook, as when a command needs to leave the sandbox. */
export const isAsk = ({ decision, kind, approval }: Partial<Row>): boolean =>
  decision === 'ask' || (kind === 'call' && approval !== undefined)

export function toneOf(row: Partial<Row>): Tone {
  if (row.warning || row.gap) return 'warning'
  if (isDenial(row)) return 'denied'
  if (isAsk(row)) return 'asked'
  return row.decision ? 'passed' : 'plain'
}

export function formatDuration(milliseconds: number | undefined): string {
  if (milliseconds === undefined) return ''
  if (milliseconds >= 999.5) return `${(milliseconds / 1000).toFixed(1)} s`
  return `${milliseconds.toFixed(milliseconds < 9.95 ? 1 : 0)} ms`
}

const twoDigits = (numbers: number[]): string[] => numbers.map((part) => String(part).padStart(2, '0'))

export function formatClock(time: number): string {
  const date = new Date(time)
  return twoDigits([date.getHours(), date.getMinutes(), date.getSeconds()]).join(':')
}

export function formatDay(time: number): string {
  const date = new Date(time)
  return twoDigits([date.getFullYear(), date.getMonth() + 1, date.getDate()]).join('-')
}

export const formatMoment = (time: number): string => `${formatDay(time)} ${formatClock(time)}`

export const formatTally = (tally: Record<string, number>): string =>
  Object.entries(tally)
    .map(([value, count]) => `${value} ×${count}`)
    .join(', ')

export const decisionLabel = ({ kind, decision }: Partial<Row>): string =>
  decision ?? (kind === 'hook' ? t('no result') : t('no hook'))

export function approvalLabel(approval: string): string {
  if (approval === 'allowed-once') return t('approved')
  if (approval === 'rejected') return t('rejected')
  if (approval === 'cancelled') return t('cancelled')
  if (approval === 'unavailable') return t('nobody to ask')
  return approval === 'unanswered' ? t('no answer') : approval
}

function explainWarning(warning: Warning, exitCode: number | undefined): string {
  if (warning === 'no-result') return t('This hook has no result: DSH stopped while it ran.')
  if (warning === 'ignored') return t('This hook said no, but the tool ran.')
  if (warning === 'complained') return t('This hook wrote to stderr but stopped nothing, and the agent never saw it.')
  return exitCode === undefined
    ? t('This hook timed out or could not start, so it stopped nothing.')
    : t('This hook failed with exit code {0} and stopped nothing. Only exit code 2 blocks.', exitCode)
}

export function explainGap({ start, end, cause }: Gap): string {
  if (cause === 'torn') return t('The log ends in an unfinished write, at byte {0}.', start)
  if (cause === 'too-large') return t('Bytes {0} to {1} were skipped: they claim more than 256 MiB.', start, end)
  return t('Bytes {0} to {1} are damaged, so records are missing here.', start, end)
}

export const explainCounts = ({ hooks, calls, denials, asks, warnings }: Counts): string =>
  t(
    'Hook runs: {0}. Tool calls: {1}. Denied: {2}. Asked: {3}. Silent failures: {4}.',
    hooks,
    calls,
    denials,
    asks,
    warnings,
  )

export const explainUnguarded = (calls = 0): string =>
  calls ? t('No guard saw the commands and edits of this session ({0} in all).', calls) : ''

/** What a row's decision led to, in a few words. */
export function aftermath(row: Row): string {
  if (row.warning === 'failed') return row.exitCode === undefined ? t('no exit code') : t('exit {0}', row.exitCode)
  if (row.warning === 'complained') return 'stderr'
  if (row.warning === 'ignored') return t('ran anyway')
  return row.approval && isAsk(row) ? approvalLabel(row.approval) : ''
}

/** The sentences that explain a row. */
export const remarksOn = (row: Partial<Row>): string[] =>
  [
    row.warning && explainWarning(row.warning, row.exitCode),
    row.unverified && t('Unverified: this row comes from an unfinished write, which has no checksum.'),
    row.dependsOnFiles && t("This answer depends on today's files, which may differ from those at the time."),
  ].filter((remark) => typeof remark === 'string')

/** A row as plain lines, for the clipboard or a task. */
export const rowAsText = (row: Row): string =>
  [
    [formatMoment(row.time), row.point, row.hook, decisionLabel(row), aftermath(row)].filter(Boolean).join('  '),
    row.tool && `${row.tool}: ${row.target ?? ''}`,
    row.reason,
    ...remarksOn(row),
  ]
    .filter(Boolean)
    .join('\n')

/** DSH leaves no mark when it is killed, so an open turn counts only while its log is fresh. */
export const LIVE_MS = 15 * 60_000
const WAITING_MS = 12 * 60 * 60_000

export interface Activity {
  modifiedAt: number
  turnOpen?: boolean
  waitingFor?: string
}

export function activityOf(
  { modifiedAt, turnOpen, waitingFor }: Activity,
  now = Date.now(),
): 'waiting' | 'live' | 'ended' {
  if (waitingFor !== undefined && now - modifiedAt < WAITING_MS) return 'waiting'
  return turnOpen && now - modifiedAt < LIVE_MS ? 'live' : 'ended'
}
