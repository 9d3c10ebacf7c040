import { looksRandom } from './randomness.ts'
import type { Secret } from './secret.ts'

// As C, Go, Visual Basic, TypeScript, Kotlin, Python and Rust declare text.
const TYPE = String.raw`(?:\[\d{0,4}\]| (?:As )?string| ?: ?(?:&(?:'static )?|Optional\[)?str(?:ing)?[\]?]?(?: \| None)?)`
// The last word of the name, an optional type, the sign that gives it a value, and the value.
const ASSIGNMENT = new RegExp(
  String.raw`(?:key|token|secret|passw(?:or)?d|pass|pwd|auth|credential|bearer|密码|密钥|令牌)` +
    String.raw`(?<tail>[\w.-]{0,24})(?:\\?["'\x60])?[\])]?(?<sign>` +
    String.raw`${TYPE}? {0,40}(?::=|=>|<-|or(?= ["'])|= ConvertTo-SecureString|[:=：>]|, ?(?=["'])|\((?=["'])|\?\?|\|\||" value=|\r?\n {0,40}value:)[ \t]{0,40}(?:\r?\n[ \t]{1,40}(?=["'\x60]))?(?:(?:Bearer|Basic|token) )?| {1,40})` +
    String.raw`(?<quote>[@rbu\\]?["'\x60])?(?:(?:Bearer|Basic|token) )?(?<value>[\w+/=.~!@#$%^&*-]{16,512})`,
  'gi',
)
const URL_PASSWORD = /:\/\/[\w.%-]{0,64}:([^\s@/'"]{16,256})@/g

/** Names that hold a random value which is no credential. */
const HARMLESS_BEFORE =
  /(public|pub|publishable|cache|primary|foreign|sort|partition|idempotency|storage|object|row|site|host|gpg|i18n|page|next|continuation|csrf|mon|hot|tur|by|com|hashed)[-_. ]?$/i
const HARMLESS_TAIL =
  /hash|digest|sha\d|sum|id$|addr|name|ur[il]|path|file|arn$|version|prefix|print|etag|nonce|commit|contract|mint|public|chars|action/i
// `author` and `keyboard` only start like such a name.
const OTHER_WORD = /^(?!s\b|s[^a-z]|orization|phrase|key|token|secret)[a-z]/
const HARMLESS_VALUE = /^(sha\d{1,3}[-:]|pk_(live|test)_|\$(2[aby]|argon2|pbkdf2)|[$%@.~/]\D{4}|pbkdf2|AAAA[BCE])/i
// A bare space joins a name and a value only in a header or an option; a quoted value also in a macro or SQL.
const TAKES_SPACE = /(--|ENV |setx? )[\w-]*$/
const TAKES_STRING = /(#define \w*|WITH )$/
// Without quotes, these are expressions.
const CODE = /&&|^[=!]|^[A-Za-z_]{1,16}\.[\w.]{0,40}[a-z]{6}/
const CODE_AFTER = /^([([{]|<[^/])/

function heldValue(text: string, match: RegExpExecArray): Secret | undefined {
  const { tail = '', sign = '', quote, value: run = '' } = match.groups ?? {}
  const before = text.slice(Math.max(0, match.index - 48), match.index)
  const isJoined = sign.trim() || /^bearer /i.test(match[0]) || TAKES_SPACE.test(before)
  if (!isJoined && !(quote && !tail && TAKES_STRING.test(before))) return
  const end = match.index + match[0].length
  const start = end - run.length
  // In a URL's query, the next parameter is not part of the value.
  const value = run.replace(/&\w+=.*/, '')
  if (HARMLESS_BEFORE.test(before) || HARMLESS_TAIL.test(tail) || OTHER_WORD.test(tail) || HARMLESS_VALUE.test(value))
    return
  if (!quote && (CODE.test(value) || CODE_AFTER.test(text.slice(end, end + 2)))) return
  // A bare `key` names list items and cache entries far more often than credentials.
  if (/^keys?\W/i.test(match[0]) && !/[\w?&-]$/.test(before) && /^([\da-f]{8}|[a-z]{3,})-/i.test(value)) return
  if (looksRandom(value)) return { kind: 'credential', start, end: start + value.length }
}

/** Random-looking values held by something called a key, token or password. */
export function findAssignedSecrets(text: string): Secret[] {
  const found: Secret[] = []
  ASSIGNMENT.lastIndex = 0
  for (let match; (match = ASSIGNMENT.exec(text));) {
    const secret = heldValue(text, match)
    if (secret) found.push(secret)
    // In `token = process.env.TOKEN || '…'`, the first value ends in the name of a second.
    else ASSIGNMENT.lastIndex -= /\.\w{1,64}$/.exec(match.groups?.value ?? '')?.[0].length ?? 0
  }
  for (const { 0: whole, 1: password = '', index } of text.matchAll(URL_PASSWORD)) {
    const end = index + whole.length - 1
    if (!/[${<]/.test(password) && looksRandom(password))
      found.push({ kind: 'password', start: end - password.length, end })
  }
  return found
}
