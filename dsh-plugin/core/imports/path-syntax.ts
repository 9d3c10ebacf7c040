// How a path is written after `@`.
import { pathApi, platformOf } from '../paths/index.ts'

const MAX_READINGS = 24
const DOCUMENT = 'md|mdc|mdx|markdown|txt|text|rst|adoc'
const OTHER_FILE =
  'json[c5l]?|ya?ml|toml|ini|cfg|conf|xml|csv|tsv|sql|prisma|proto|graphql|html?|s?css|vue|svelte|[cm]?[jt]sx?|' +
  'py|rb|go|rs|java|kt|swift|cs|php|[ch]pp|[ch]|sh|ps1|bat|lua|dart|tf|lock|log|pdf|docx|xlsx|png|jpe?g|gif|svg'
const IS_DOCUMENT = new RegExp(`\\.(${DOCUMENT})$`, 'i')
const IS_OTHER_FILE = new RegExp(`\\.(${OTHER_FILE})$`, 'i')

// Chinese, Japanese and Korean, which need no space before or after a path.
const CJK = String.raw`\u3040-\u30FF\u3400-\u9FFF\uAC00-\uD7AF`
// Beyond ASCII, whatever is not in a block of punctuation or emoji. Unicode classes take milliseconds to compile.
const LETTER = String.raw`A-Za-z0-9\u00C0-\u1FFF\u3005\u3040-\uD7AF\uF900-\uFAFF\uFF10-\uFF19\uFF21-\uFF3A\uFF41-\uFF5A`
const JOINER = String.raw`._~+/\\-`
const NAME = String.raw`(?:\\ |[@${LETTER}${JOINER}])`

/** Before punctuation, before dots and dashes that end the word, after an extension, or where the script changes. */
const PATH_END = new RegExp(
  String.raw`(?<=[^\\])(?=[${JOINER}]{0,8}(?:[^ @${LETTER}${JOINER}]|$)|\/@)|(?<=[\\])$` +
    String.raw`|(?<=\.[A-Za-z]{1,10})(?=[-+]|\.\.|\\ |\.[${CJK}])|(?<=[A-Za-z0-9])(?=[${CJK}])`,
  'g',
)
const PLAIN_PATH = new RegExp(
  String.raw`^(?:[a-z]:)?(?:${NAME}|\(${NAME}+\)|\[${NAME}+\]|（${NAME}+）)*[${LETTER}]$`,
  'i',
)
const SECTION = new RegExp(String.raw`^#((?:\\ |[${LETTER}%._-])*[${LETTER}])`)

/** The lengths at which a path or heading could end inside a word, longest first. */
export function possibleEnds(word: string): number[] {
  const ends: number[] = []
  for (const { index } of word.matchAll(PATH_END)) if (ends.unshift(index) === MAX_READINGS) break
  return ends
}

/** What a written path may mean. A backslash is a Windows separator, unless a formatter put it before `_`. */
export function spellings(written: string): string[] {
  if (!written.includes('\\')) return [written]
  const spaced = written.replaceAll('\\ ', ' ')
  return [...new Set([spaced, spaced.replace(/\\(?=[_[\]()#])/g, '')])].map((path) => path.replaceAll('\\', '/'))
}

/**
 * Whether a word was meant as a file even if there is none, unlike a package, a person or a decorator.
 * `rest` is what follows it, and `inFolder` tells whether its first part names a folder.
 */
export function looksLikeFile(written: string, rest: string, inFolder: () => boolean): boolean {
  if (!PLAIN_PATH.test(written)) return false
  if (IS_DOCUMENT.test(written)) return true
  // `@/components/x.ts` is a bundler's alias, and `@app.json()` a decorator.
  if (written.startsWith('/') || rest.startsWith('(')) return false
  // `@vue.js`, `@solana/web3.js` and `@acme/ui/theme.css` name packages, unless the project has such a folder.
  if (IS_OTHER_FILE.test(written) && !/\.js$|\/.*\/.*\.css$/i.test(written)) return true
  return /[\\/].*\.[a-z]\w*$/i.test(written) && inFolder()
}

/** Only a path starts with `./`, `../`, `~/`, a drive or a dot. */
export const startsLikePath = (written: string): boolean =>
  /^(\.\.?[\\/]|~[\\/]|[a-z]:[\\/]|\.[a-z])/i.test(written) && PLAIN_PATH.test(written)

/** The heading that follows a path, without its `#`. */
export const sectionAfter = (rest: string): string | undefined => SECTION.exec(rest)?.[1]

/** A path with `/` separators as it is typed after `@`. */
export const escapePath = (path: string): string =>
  /[^\S ]|^@|[*?:<>|`]|[^\w/]@/.test(path.replace(/^[a-z]:\//i, '')) ? `"${path}"` : path.replaceAll(' ', '\\ ')

/** The `@path` to type in `fromFile` so that it imports `target`. Both are absolute. */
export function formatImportPath(fromFile: string, target: string): string {
  const api = pathApi(platformOf(fromFile))
  const path = api.relative(api.dirname(fromFile), target).split(api.sep).join('/')
  return `@${escapePath(path.replace(/^[~@]/, './$&'))}`
}
