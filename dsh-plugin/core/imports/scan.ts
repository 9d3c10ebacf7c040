import { parser } from '@lezer/markdown'

export interface Mention {
  path: string
  offset: number
}

const NOT_PROSE = new Set(['InlineCode', 'FencedCode', 'CodeBlock', 'Comment', 'CommentBlock'])

export function scanMentions(text: string): Mention[] {
  const skipped: [number, number][] = []
  parser.parse(text).iterate({ enter: (node) => void (NOT_PROSE.has(node.name) && skipped.push([node.from, node.to])) })
  return [...text.matchAll(/(?<![\w@])@([\p{L}\p{N}_./-]+\.\w+)/gu)]
    .filter(({ index }) => !skipped.some(([from, to]) => from <= index && index < to))
    .map((match) => ({ path: match[1]!, offset: match.index }))
}
