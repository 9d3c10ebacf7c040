import { maskSecrets } from '../secrets/index.ts'
import { asObject, asText, type Json } from './records.ts'
import type { Row } from './rows.ts'

export interface RecordedCall {
  tool: string
  callId: string
  arguments: unknown
}

const TARGET_LENGTH = 400
const MAIN_ARGUMENTS = ['command', 'pattern', 'query', 'url', 'title', 'description', 'name', 'text', 'input', 'code']

/** A top-level call keeps its arguments as the model wrote them. DSH passes on what is not JSON as a string. */
export function parseArguments(written: unknown): unknown {
  try {
    return typeof written === 'string' ? JSON.parse(written || '{}') : written
  } catch {
    return written
  }
}

export const callIdOf = (data: Json): string => asText(data.subCallId ?? data.callId) ?? ''

export const callOf = (data: Json): RecordedCall => ({
  tool: asText(data.name) ?? '',
  callId: callIdOf(data),
  arguments: parseArguments(data.arguments),
})

/** With a `pattern`, `path` is only where a search starts. */
export function pathOf(input: unknown): string | undefined {
  const { file_path, path, pattern } = asObject(input)
  return asText(file_path ?? (pattern === undefined ? path : undefined))
}

/** Masks before it cuts, since half a key is not recognised. */
export function oneLine(text: string): string {
  const masked = maskSecrets(text)
  const line = masked.slice(0, TARGET_LENGTH).replace(/\s{2,}|[^\S ]/g, ' ')
  return masked.length > TARGET_LENGTH ? `${line.toWellFormed()}…` : line
}

export function describeCall(data: Json): Pick<Row, 'tool' | 'target' | 'path' | 'nested'> {
  const { tool, arguments: input } = callOf(data)
  const path = pathOf(input)
  const members = asObject(input)
  const main = path ?? asText(members[MAIN_ARGUMENTS.find((name) => asText(members[name])) ?? '']) ?? asText(input)
  const target = main && oneLine(main)
  return { tool: oneLine(tool), target, path: path && maskSecrets(path), nested: 'subCallId' in data || undefined }
}
