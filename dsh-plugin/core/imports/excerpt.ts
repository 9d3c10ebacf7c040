import { unescape } from 'node:querystring'
import { maskSecrets } from '../secrets/index.ts'
import { slugOf, type Heading } from './markdown.ts'
import { possibleEnds } from './path-syntax.ts'
import { headingsOf, type Source } from './source.ts'
import type { Span } from './types.ts'

/** How far past a cut credentials are looked for, so that none is left half shown. */
export const MASK_MARGIN = 16 * 1024
export const MAX_SECTION_SEARCH = 4 * 1024 * 1024

export interface Excerpt {
  content: string
  bytes: number
  cut: boolean
  masked: boolean
  /** The parts of the source that the content holds. */
  spans: Span[]
}

/** The heading that a `#section` names, and how many of its characters do so. */
export function findSection(source: Source, section: string): { heading: Heading; length: number } | undefined {
  for (const length of possibleEnds(section)) {
    const slug = slugOf(unescape(section.slice(0, length)))
    const heading = headingsOf(source).find((candidate) => candidate.slug === slug)
    if (heading) return { heading, length }
  }
  return undefined
}

/** What remains of a span once the `taken` ones are removed. */
export function subtract(span: Span, taken: Span[]): Span[] {
  let parts = [span]
  for (const [from, to] of taken)
    parts = parts
      .flatMap(([start, end]): Span[] => [
        [start, Math.min(end, from)],
        [Math.max(start, to), end],
      ])
      .filter(([start, end]) => start < end)
  return parts
}

function firstCharacters(spans: Span[], count: number): Span[] {
  return spans.map(([start, end]) => {
    const length = Math.min(end - start, count)
    count -= length
    return [start, start + length]
  })
}

/** The text of some spans as the model may see it: masked, unable to close `wrapperTags`, and cut on a character. */
export function excerptOf(source: Source, spans: Span[], maxBytes: number, wrapperTags: RegExp): Excerpt {
  const key = `${spans.join()} ${maxBytes} ${wrapperTags.source}`
  let excerpt = source.excerpts.get(key)
  if (excerpt) return excerpt

  const whole = spans.map((span) => source.text.slice(...span)).join('')
  const head = whole.slice(0, maxBytes + MASK_MARGIN)
  const safe = maskSecrets(head)
  let content = safe.replace(wrapperTags, '&lt;')
  let bytes = Buffer.byteLength(content)
  const cut =
    bytes > maxBytes || head.length < whole.length || (source.partial && spans.at(-1)![1] === source.text.length)
  if (bytes > maxBytes) {
    const { read, written } = new TextEncoder().encodeInto(content, new Uint8Array(maxBytes))
    content = content.slice(0, read)
    bytes = written
  }
  excerpt = { content, bytes, cut, masked: safe !== head, spans: cut ? firstCharacters(spans, content.length) : spans }
  source.excerpts.set(key, excerpt)
  return excerpt
}
