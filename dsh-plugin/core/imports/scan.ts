import { nonProseSpans } from './markdown.ts'
import type { Span } from './types.ts'

/** An `@word`. Where its path ends, and whether it is one, depends on the files that exist. */
export interface Mention {
  /** What follows the `@`, with any punctuation that clings to it. */
  word: string
  offset: number
  line: number
  column: number
}

// An `@` that is not part of an address, a URL, a link's target or a longer path, and is not escaped.
const AT =
  /@(?<!(?:[A-Za-z0-9\u00C0-\u024F][_+]{0,3}|[@\\]|\]\(|:\/\/[\w./?=&%#+~-]{1,200}|(?<!@[^\s@]{1,200}\.\w{1,10})\/)@)/g
// It stops before an `@` that starts the next import.
const WORD =
  /(?:"[^"\n]{1,500}"|“[^”\n]{1,500}”)[^\s@]{0,200}|(?:[a-z]:(?=[\\/]))?(?:\\ |(?<=[\w/\\])@|[^\s"<>|`*?:@]){1,1000}/iy

/** Every mention of a text whose lines end in `\n`, in order, whether in prose or not. */
export function findMentions(text: string): Mention[] {
  const mentions: Mention[] = []
  if (!text.includes('@')) return mentions
  let [line, lineStart, lineEnd] = [1, 0, text.indexOf('\n')]
  for (const { index: offset } of text.matchAll(AT)) {
    WORD.lastIndex = offset + 1
    const word = WORD.exec(text)?.[0]
    if (!word) continue
    for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf('\n', lineStart)) {
      line++
      lineStart = lineEnd + 1
    }
    mentions.push({ word, offset, line, column: offset - lineStart + 1 })
  }
  return mentions
}

/** Leaves out the mentions that stand in code, comments or front matter. Both lists are in the text's order. */
export function inProse<T extends Mention>(mentions: T[], nonProse: Span[]): T[] {
  let [next, hiddenUntil] = [0, 0]
  return mentions.filter(({ offset }) => {
    while (next < nonProse.length && nonProse[next]![0] <= offset)
      hiddenUntil = Math.max(hiddenUntil, nonProse[next++]![1])
    return offset >= hiddenUntil
  })
}

export const scanMentions = (text: string): Mention[] => inProse(findMentions(text), nonProseSpans(text))

/** Whether a file's own imports load: Markdown and plain text do, and code and data do not. */
export const isProseFile = (path: string): boolean =>
  /\.(md|mdc|mdx|markdown|txt|text)$/i.test(path) || /(^|[\\/])[^.\\/]+(?<!file)$/i.test(path)
