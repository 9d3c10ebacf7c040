import { nonProseSpans } from './markdown.ts'

/** An `@word` in prose. Where its path ends, and whether it is one, depends on the files that exist. */
export interface Mention {
  /** What follows the `@`, with any punctuation that clings to it. */
  word: string
  offset: number
  line: number
  column: number
}

// An `@` that is not part of an address, a link's target or a longer path, and is not escaped.
const AT = /(?<![A-Za-z0-9\u00C0-\u024F][_+]{0,3}|[@\\]|\]\(|(?<!@[^\s@]{1,200}\.\w{1,10})\/)@(?=[^\s@])/g
// It stops before an `@` that starts the next import.
const WORD = /"[^"\n]{1,500}"[^\s@]{0,200}|(?:[a-z]:(?=[\\/]))?(?:\\ |(?<=[\w/\\])@|[^\s"<>|`*?:@]){1,1000}/iy

/** The mentions of a Markdown text whose lines end in `\n`, in order. */
export function scanMentions(text: string): Mention[] {
  if (!text.includes('@')) return []
  const offsets = Array.from(text.matchAll(AT), ({ index }) => index)
  const hidden = offsets.length ? nonProseSpans(text) : []
  const mentions: Mention[] = []
  let [nextHidden, hiddenUntil, line, lineStart, lineEnd] = [0, 0, 1, 0, text.indexOf('\n')]
  for (const offset of offsets) {
    while (nextHidden < hidden.length && hidden[nextHidden]![0] <= offset)
      hiddenUntil = Math.max(hiddenUntil, hidden[nextHidden++]![1])
    WORD.lastIndex = offset + 1
    const word = offset >= hiddenUntil && WORD.exec(text)?.[0]
    if (!word) continue
    for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf('\n', lineStart)) {
      line++
      lineStart = lineEnd + 1
    }
    mentions.push({ word, offset, line, column: offset - lineStart + 1 })
  }
  return mentions
}

/** Whether a file's own imports load: Markdown and plain text do, and code and data do not. */
export const isProseFile = (path: string): boolean =>
  /\.(md|mdc|mdx|markdown|txt|text)$/i.test(path) || /(^|[\\/])[^.\\/]+(?<!file)$/i.test(path)
