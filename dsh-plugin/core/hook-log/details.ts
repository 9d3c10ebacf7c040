// Reads the records behind a row again, so that arguments and results are never held in memory.
import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { BridleError, t } from '../text/index.ts'
import { callOf, type RecordedCall } from './calls.ts'
import { withLog, type LogFile } from './log-file.ts'
import { createMasker } from './mask.ts'
import { asObject, asText, kindOf, resultOf, type Json } from './records.ts'
import type { Entry } from './rows.ts'

/** Everything here is masked. */
export interface Details {
  arguments: { name: string; value: string }[]
  result?: { text: string; images: string[] }
  records: string[]
}

const MAX_SHOWN_CHARACTERS = 50_000
const MAX_IMAGE_BYTES = 20 * 1024 ** 2
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/

function shorten(text: string): string {
  const more = text.length - MAX_SHOWN_CHARACTERS
  return more > 0 ? `${text.slice(0, MAX_SHOWN_CHARACTERS)}\n${t('… and {0} more characters', more)}` : text
}

const asShown = (value: unknown): string => shorten(asText(value) ?? JSON.stringify(value, null, 2))

/** A data URL. DSH stores pictures by their hash, while some tools put them in the result itself. */
function imageOf(block: Json, dshHome: string): string | undefined {
  const stored = asObject(block.attachment)
  const type = asText(stored.mediaType ?? block.mediaType ?? block.mimeType) ?? ''
  if (!IMAGE_TYPE.test(type)) return undefined
  const hash = /^sha256:([0-9a-f]{64})$/.exec(asText(stored.attachmentId) ?? '')?.[1]
  const file = hash && join(dshHome, 'attachments/v1/objects', hash.slice(0, 2), hash)
  const size = file ? statSync(file, { throwIfNoEntry: false })?.size : undefined
  const data = file && size && size <= MAX_IMAGE_BYTES ? readFileSync(file, 'base64') : asText(block.data)
  return data && `data:${type};base64,${data}`
}

function blocksOf(result: Json | undefined): Json[] {
  const { content } = resultOf(asObject(result?.data)).body
  return Array.isArray(content) ? content.map(asObject) : [{ text: content }]
}

export function readDetails(path: string, { own, call }: Entry, dshHome: string): Details {
  const places = [call?.start, ...own, ...(call?.approvals ?? []), call?.result].filter((place) => place !== undefined)
  places.sort((a, b) => a.chunk.start - b.chunk.start || a.line - b.line)
  const recorded = withLog(path, (file) => places.map((place) => file.recordAt(place)).filter((record) => !!record))
  const isResult = (record: Json): boolean => kindOf(record) === 'result'
  const images = blocksOf(recorded.find(isResult)).flatMap((block) => imageOf(block, dshHome) ?? [])

  const records = recorded.map(createMasker())
  const input = callOf(asObject(records.find((record) => kindOf(record) === 'call')?.data)).arguments
  const result = records.find(isResult)
  const texts = blocksOf(result).map(({ text, type }) => asText(text) ?? (images.length ? '' : `[${asText(type)}]`))
  return {
    arguments: Object.entries(typeof input === 'string' ? { '': input } : asObject(input)).map(([name, value]) => ({
      name,
      value: asShown(value),
    })),
    result: result && { text: shorten(texts.join('\n').trimEnd()), images },
    records: records.map(asShown),
  }
}

/** The call as it was made, unmasked: it is for a guard or a hook to judge, never to be shown. */
export function readCall(file: LogFile, { call }: Entry): RecordedCall {
  const record = call?.start && file.recordAt(call.start)
  if (record && kindOf(record) === 'call') return callOf(asObject(record.data))
  throw new BridleError('no-call', t('The log does not hold the tool call of this row.'))
}

/** The unmasked text of the call's result. */
export function readResultText(file: LogFile, { call }: Entry): string {
  const blocks = blocksOf(call?.result && file.recordAt(call.result))
  return blocks.map(({ text }) => asText(text) ?? '').join('')
}
