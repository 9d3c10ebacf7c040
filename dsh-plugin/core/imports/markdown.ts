import { parser as commonMark, type Element } from '@lezer/markdown'
import type { Span } from './types.ts'

// These cannot hide an import, and several take quadratic time on a hostile text.
const inline = commonMark.configure({ remove: ['Emphasis', 'HardBreak', 'Link', 'LinkEnd', 'Image', 'Entity'] })
// Most paragraphs hold no `@`, so only the block structure is parsed throughout.
const blocks = Object.assign(commonMark.configure({}), { parseInline: () => [] })

const FRONT_MATTER = /^---[ \t]*\n(?=[\w#"'-][^\n]*:)[^]*?\n---[ \t]*(?=\n|$)/
const HTML_CODE = /<(pre|code|script|style|textarea)[\s>][^]*?(<\/\1>|$)|<!--[^]*?(-->|$)/gi
const MAY_HOLD_CODE = /[`<\t]|~~~| {4}/
// The parser's time grows with the depth of quotes and lists, so such a line is read as plain text.
const ABSURD_NESTING = /^(?: {0,4}(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){40}/gm
const CODE_BLOCK = /^(FencedCode|CodeBlock)$/
const TEXT_BLOCK = /^(Paragraph|HTMLBlock|CommentBlock|ProcessingInstructionBlock|(ATX|Setext)Heading\d)$/
const INLINE_CODE = /^(InlineCode|Comment|HTMLTag|Autolink)$/
const UNSEEN = /^(EmphasisMark|HTMLTag|Comment|Entity|Image|URL|LinkLabel)$/

const frontMatterEnd = (text: string): number => FRONT_MATTER.exec(text)?.[0].length ?? 0

function eachBlock(text: string, visit: (name: string, start: number, end: number) => void): void {
  const skipped = frontMatterEnd(text)
  const body = text.slice(skipped).replace(ABSURD_NESTING, (markers) => 'x'.repeat(markers.length))
  const cursor = blocks.parse(body).cursor()
  while (cursor.next()) visit(cursor.name, cursor.from + skipped, cursor.to + skipped)
}

/** A very long paragraph is parsed some lines at a time, since each unclosed `<!--` is searched to its end. */
const inlineElements = (block: string): Element[] =>
  Array.from(block.matchAll(/[^]{1,8000}(?:\n|$)|[^]{8000}/g), (piece) =>
    inline.parseInline(piece[0], piece.index),
  ).flat()

function codeInBlock(block: string, isParagraph: boolean): Span[] {
  const spans: Span[] = []
  let outsideTicks = ''
  for (const { type, from, to } of inlineElements(block)) {
    const { name } = inline.nodeSet.types[type]!
    if (INLINE_CODE.test(name)) spans.push([from, to])
    if (name === 'InlineCode') outsideTicks = (outsideTicks + block.slice(outsideTicks.length, from)).padEnd(to)
  }
  // The parser leaves HTML unread. An element that is never closed is plain text in a paragraph.
  for (const match of (outsideTicks + block.slice(outsideTicks.length)).matchAll(HTML_CODE))
    if (!isParagraph || (match[2] ?? match[3])) spans.push([match.index, match.index + match[0].length])
  return spans
}

/** The code, comments and front matter that could hold an `@`, ordered by their start. */
export function nonProseSpans(text: string): Span[] {
  const spans: Span[] = [[0, frontMatterEnd(text)]]
  // Nothing after the next blank line can change what the last `@` is part of.
  const stop = text.indexOf('\n\n', Math.max(text.lastIndexOf('@'), spans[0]![1]))
  const head = stop < 0 ? text : text.slice(0, stop)
  if (!MAY_HOLD_CODE.test(head)) return spans
  eachBlock(head, (name, start, end) => {
    if (CODE_BLOCK.test(name)) spans.push([start, end])
    else if (TEXT_BLOCK.test(name)) {
      const block = text.slice(start, end)
      if (block.includes('@') && /[`<]/.test(block))
        for (const [from, to] of codeInBlock(block, !name.endsWith('Block'))) spans.push([start + from, start + to])
    }
  })
  return spans.sort((a, b) => a[0] - b[0])
}

export interface Heading {
  title: string
  /** What follows `#` in an import. */
  slug: string
  /** The heading and everything up to the next one of its level or above. */
  span: Span
}

/** GitHub's anchor for a heading, without the dashes that an emoji leaves at either end. */
export const slugOf = (title: string): string =>
  title
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}\s_-]/gu, '')
    .replace(/\s/g, '-')
    .replace(/^[-_]+|(?<![-_])[-_]+$/g, '')

const titleOf = (source: string): string =>
  source
    .slice(0, 500)
    .replace(/^#+\s*|\s#+\s*$|\n[\s>]*[=-]+\s*$/g, '')
    .trim()

/** A title without the markup that leaves no letter in its anchor. */
function withoutMarkup(title: string): string {
  if (!/[<&_[]/.test(title)) return title
  const line = `# ${title.replaceAll('\n', ' ')}`
  let [kept, readUntil] = ['', 2]
  commonMark.parse(line).iterate({
    enter({ name, from, to, node }) {
      if (!UNSEEN.test(name) || node.parent?.name === 'Autolink') return true
      kept += line.slice(readUntil, from)
      // Only a space stands between a link's address and its title.
      readUntil = name === 'URL' ? node.parent!.to : to
      return false
    },
  })
  return kept + line.slice(readUntil)
}

export function findHeadings(text: string): Heading[] {
  const headings: Heading[] = []
  const open: { level: number; span: Span }[] = []
  const repeats = new Map<string, number>()
  eachBlock(text, (name, start, end) => {
    const level = Number(/Heading(\d)$/.exec(name)?.[1])
    if (!level) return
    while (open.length && open.at(-1)!.level >= level) open.pop()!.span[1] = start
    const title = titleOf(text.slice(start, end))
    const slug = slugOf(withoutMarkup(title))
    const earlier = repeats.get(slug) ?? 0
    repeats.set(slug, earlier + 1)
    const span: Span = [start, text.length]
    open.push({ level, span })
    if (slug)
      headings.push({ title: title.replace(/\]\([^)]*\)/g, ']'), slug: earlier ? `${slug}-${earlier}` : slug, span })
  })
  return headings
}
