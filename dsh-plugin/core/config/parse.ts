import { readFileSync, statSync } from 'node:fs'
import { isMap, isScalar, LineCounter, parseDocument, type Document } from 'yaml'
import { decodeText, errorCode, errorMessage, t } from '../text/index.ts'

const MAX_BYTES = 256 * 1024

export interface ParsedFile {
  file: string
  document: Document
  lineAt(offset: number): number
}

export interface Unreadable {
  line: number
  message: string
}

/** A key with nothing after it. */
export const isEmpty = (node: unknown): boolean => node == null || (isScalar(node) && node.value === null)

export function parseSettingsText(file: string, text: string): ParsedFile | Unreadable {
  const lineCounter = new LineCounter()
  // The parser takes neither a lone CR as a line break, nor a pasted no-break space as the one after a key.
  const document = parseDocument(text.replace(/\r(?!\n)/g, '\n').replaceAll(':\u00A0', ': '), {
    lineCounter,
    prettyErrors: false,
  })
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line
  const [error] = document.errors
  if (error) return { line: lineAt(error.pos[0]), message: t('This is not valid YAML: {0}', error.message) }
  if (document.contents && !isMap(document.contents) && !isEmpty(document.contents))
    return { line: 1, message: t('The file must hold "key: value" lines.') }
  return { file, document, lineAt }
}

export function parseSettingsFile(file: string): ParsedFile | Unreadable {
  try {
    // A project can put a link to a device, or a huge file, in this place.
    const stats = statSync(file)
    if (!stats.isFile() || stats.size > MAX_BYTES)
      return { line: 1, message: t('Settings must be a file of at most 256 KiB.') }
    return parseSettingsText(file, decodeText(readFileSync(file)))
  } catch (error) {
    const notText = errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
    return { line: 1, message: notText ? t('The file is not UTF-8. Save it as UTF-8.') : errorMessage(error) }
  }
}
