/** A Markdown text with LF line ends, as its front matter (without the fences) and its body. */
export function splitFrontMatter(text: string): { head: string; body: string } {
  const match = /^\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(text)
  return { head: match?.[1] ?? '', body: text.slice(match?.[0].length ?? 0).trim() }
}

/** Reads `key: rest of the line` pairs as plain text, so a colon or bracket in a value needs no quotes. */
export function readPlainFields(head: string): Record<string, string> {
  const pairs = head.matchAll(/^([\w-]+):(.*(?:\n[ \t].*)*)/gm)
  return Object.fromEntries([...pairs].map(([, key = '', value = '']) => [key, value.trim()]))
}

export const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n')
