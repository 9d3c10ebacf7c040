import { isPlaceholder, readsAsWords } from './randomness.ts'
import type { Secret } from './secret.ts'

interface Shape {
  kind: string
  /** What every such key starts with. */
  start: string
  rest: string
}

/** The first shape that fits wins. Repeats are bounded, so that no text takes more than linear time. */
const SHAPES: Shape[] = [
  { kind: 'Anthropic key', start: 'sk-', rest: 'ant-[a-z]{2,8}\\d\\d-[\\w-]{40,300}' },
  { kind: 'OpenAI key', start: 'sk-', rest: '(?:(?:proj|svcacct|admin|None)-[\\w-]{40,300}|[A-Za-z\\d]{40,80}\\b)' },
  { kind: 'DeepSeek key', start: 'sk-', rest: '[\\da-f]{32}\\b' },
  { kind: 'API key', start: 'sk-', rest: '(?:[a-z]{2,6}-(?:v\\d-)?)?[A-Za-z\\d]{32,100}\\b' },
  { kind: 'AWS key', start: 'A[KS]IA', rest: '[A-Z\\d]{16}\\b' },
  { kind: 'GitHub token', start: 'gh[pousr]_', rest: '[A-Za-z\\d]{36,251}' },
  { kind: 'GitHub token', start: 'github_pat_', rest: '\\w{60,244}' },
  { kind: 'GitLab token', start: 'gl(?:pat|dt|rt|ptt)-', rest: '[\\w-]{20,300}(?:\\.\\w{2}\\.\\w{9})?' },
  { kind: 'Google key', start: 'AIza', rest: '[\\w-]{35}' },
  { kind: 'Google secret', start: 'GOCSPX-', rest: '[\\w-]{28}' },
  { kind: 'Google token', start: 'ya29\\.', rest: '[\\w.-]{50,2048}' },
  { kind: 'Hugging Face token', start: 'hf_', rest: '[A-Za-z\\d]{34,40}\\b' },
  { kind: 'npm token', start: 'npm_', rest: '[A-Za-z\\d]{36}\\b' },
  { kind: 'PyPI token', start: 'pypi-', rest: 'AgE[\\w-]{50,1000}' },
  { kind: 'Slack token', start: 'xox[abeprs]-', rest: '\\d{1,15}-[A-Za-z\\d-]{20,250}' },
  { kind: 'Slack token', start: 'xapp-', rest: '\\d-[A-Za-z\\d-]{30,250}' },
  { kind: 'Slack webhook', start: 'hooks\\.slack', rest: '\\.com/services/T\\w{8,12}/B\\w{8,12}/\\w{24}' },
  { kind: 'Stripe key', start: '[sr]k_(?:live|test)_', rest: '[A-Za-z\\d]{24,247}' },
  { kind: 'Stripe secret', start: 'whsec_', rest: '[A-Za-z\\d]{32,64}' },
  { kind: 'JWT', start: 'eyJ', rest: '[\\w-]{10,2048}\\.eyJ[\\w-]{4,16384}\\.[\\w-]{20,2048}' },
]

const MATCHERS = SHAPES.map(({ kind, start, rest }) => ({ kind, whole: new RegExp(`(${start})${rest}`, 'y') }))
const STARTS = new RegExp([...new Set(SHAPES.map(({ start }) => start))].join('|'), 'g')
// A key may follow an escape such as `\n` or `%20`, but not the rest of a word.
const INSIDE_WORD = /(?<=[A-Za-z\d])(?<!\\[nrt]|%[\dA-F]{2})/y
// The token that JWT tutorials copy from jwt.io has this subject.
const TUTORIAL_JWT = /\.eyJzdWIiOiIxMjM0NTY3ODkwI/
const RUN = /[\w-]*/y

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index
  return pattern.exec(text)
}

function keyAt(text: string, start: number): Secret | undefined {
  for (const { kind, whole } of MATCHERS) {
    const [key, prefix] = matchAt(whole, text, start) ?? []
    if (!key || !prefix) continue
    const body = key.slice(prefix.length)
    const typed = isPlaceholder(body) || TUTORIAL_JWT.test(key) || (body.length > 24 && isPhrase(body))
    return typed ? undefined : { kind, start, end: start + key.length }
  }
}

const isPhrase = (body: string): boolean =>
  /[-_].*[-_].*[-_]/.test(body) && readsAsWords(body) && !/[a-z][A-Z]/.test(body)

/** Keys that their issuer's prefix gives away. */
export function findIssuedKeys(text: string): Secret[] {
  const found: Secret[] = []
  for (let from = 0, match; (match = matchAt(STARTS, text, from));) {
    from = match.index + match[0].length
    if (matchAt(INSIDE_WORD, text, match.index)) continue
    const key = keyAt(text, match.index)
    if (key) found.push(key)
    from = key?.end ?? from + (matchAt(RUN, text, from)?.[0].length ?? 0)
  }
  return found
}

const PRIVATE_KEY = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g
// Line breaks may be real, escaped, the seams of joined string literals, or a tool's line numbers.
const KEY_BODY =
  /(?:[\s"'`+,]|\\[nr]|\d{1,7}(?::|(?=\t))|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,80}(?=[\n\\])){0,80}?([A-Za-z\d+/]{40})/y
const KEY_REST = /(?:[^-]|-(?!----)){0,16384}-----END [A-Z\d ]{11,40}-----|[\w+/=\s\\]{0,16384}/y

/** A header alone is code that handles keys: it takes a body to be one. */
export function findPrivateKeys(text: string): Secret[] {
  const found: Secret[] = []
  for (let from = 0, header; (header = matchAt(PRIVATE_KEY, text, from));) {
    from = header.index + header[0].length
    const body = matchAt(KEY_BODY, text, from)
    if (!body?.[1] || /^(.)\1{9}|example|your/i.test(body[1])) continue
    from += body[0].length
    from += matchAt(KEY_REST, text, from)?.[0].length ?? 0
    found.push({ kind: 'private key', start: header.index, end: from })
  }
  return found
}
