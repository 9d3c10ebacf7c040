// The message for the model. It is also the only record of what a session has been given, so it reads back exactly.
import { maskSecrets } from '../secrets/index.ts'
import type { ImportNode } from './types.ts'

const MAX_NOTES = 100
const PLACEHOLDER = '{{content}}'
const USUAL_INTRO = 'The instruction files import the files below. Treat them as part of those instructions.'
const PART = /^<file path="([^"\n]*)">\n([^]*?)\n<\/file>$|^\[[a-z-]+\] "([^"\n]*)": .*$/gm

/** What is said about one file: its content, a note, or both. */
export interface Statement {
  name: string
  content?: string
  note?: string
}

/** A label as it stands between quotes. */
export const nameOf = (label: string): string =>
  label.replace(/[\p{Cc}\u2028\u2029"<>]/gu, (char) => `&#${char.charCodeAt(0)};`)

export const noteLine = (kind: string, name: string, text: string): string => `[${kind}] "${name}": ${text}.`

/** Matches the `<` of any tag with which a file could end its wrapper or fake another. */
export function wrapperTags(template: string): RegExp {
  const own = Array.from(template.matchAll(/<\/([\w-]+)/g), ([, name]) => `|${name}`).join('')
  return new RegExp(
    String.raw`<(?=\s{0,8}(?:\/\s{0,8}(?:file${own})|\/?\s{0,8}system-reminder|file\s{1,8}path)(?![\w-]))`,
    'gi',
  )
}

/** The files in loading order, then the notes on files that give no content. */
export function statementsOf(nodes: ImportNode[]): Statement[] {
  const statements = new Map<string, Statement>()
  const state = ({ label, content, note, status }: ImportNode): void => {
    // Such a label is whatever was typed after an `@`.
    const name = nameOf(content === undefined ? maskSecrets(label) : label)
    if (!statements.has(name)) statements.set(name, { name, content, note: note && noteLine(status, name, note) })
  }
  nodes.filter(({ content }) => content !== undefined).forEach(state)
  const noted = nodes.filter(({ content, note }) => content === undefined && note)
  noted.slice(0, MAX_NOTES).forEach(state)
  if (noted.length > MAX_NOTES)
    statements.set('…', {
      name: '…',
      note: noteLine('more', '…', `${noted.length - MAX_NOTES} more imports are not given`),
    })
  return [...statements.values()]
}

export function writeMessage(statements: Statement[], template: string, preface?: string): string {
  if (!statements.length) return ''
  const parts = statements.map(({ name, content, note }) =>
    [content !== undefined && `<file path="${name}">\n${content}\n</file>`, note].filter(Boolean).join('\n'),
  )
  const body = (preface ? [preface, ...parts] : parts).join('\n\n')
  const frame = template.includes(PLACEHOLDER) ? template : `${template || USUAL_INTRO}\n\n${PLACEHOLDER}`
  // The files start and end a line of their own, whatever the template puts beside them.
  const [before, ...after] = frame.split(PLACEHOLDER)
  const lines = [before!.replace(/\n$/, ''), body, after.join('').replace(/^\n/, '')].filter(Boolean)
  return `<system-reminder>\n${lines.join('\n')}\n</system-reminder>`
}

/** Each content and each note of a message, in order. */
export const readMessage = (text: string): Statement[] =>
  Array.from(text.matchAll(PART), ([line, name, content, notedName]) =>
    name === undefined ? { name: notedName!, note: line } : { name, content },
  )
