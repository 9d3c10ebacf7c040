// Turns a query into probes: cheap conditions that every hit meets. The matcher has the last word.
import { fold } from '../query/fold.ts'
import { EXACT, literalMatcher, PREFIX, splitFolder, SUBSTRING, type Matcher, type Query } from '../query/model.ts'
import { parseSyntax, syntaxMatcher, wholePattern, type Term } from '../query/syntax.ts'

/** Needles are folded, and a `/` in one stands for the edge of a name. */
export interface Probe {
  tier: number
  /** In every group, the file's name holds all the needles of one alternative. */
  name: string[][][]
  /** For each of these needles, some folder above the file holds it. */
  above: string[]
}

export interface Plan {
  query: Query
  matcher: Matcher
  /** Best tier first. */
  probes: Probe[]
}

/** The parts of folder names in a piece of a path: `a/b/c` has `a/` and `/b/`. */
const folderNeedles = (piece: string): string[] =>
  piece
    .split('/')
    .slice(0, -1)
    .map((name, index) => (index ? `/${name}/` : `${name}/`))
    .filter((needle) => /[^/]/.test(needle))

function literalProbes(text: string): Probe[] {
  const [parent, start] = splitFolder(text)
  const above = folderNeedles(parent)
  const byName = (tier: number, needle: string): Probe => ({ tier, name: [[[needle]]], above })
  if (!start) return [{ tier: SUBSTRING, name: [], above }]
  const elsewhere = parent ? { tier: SUBSTRING, name: [], above: [...above, `/${start}`] } : byName(SUBSTRING, start)
  return [byName(EXACT, `/${start}/`), byName(PREFIX, `/${start}`), elsewhere]
}

function nameNeedles({ text, negated }: Term): string[] {
  if (negated) return []
  const pieces = `/${fold(wholePattern(text))}/`.split(/[*?]+/)
  // On a path a wildcard may cross folders, so only the last piece surely lies in the name.
  const inName = text.includes('/') ? [/\/?[^/]*\/$/.exec(pieces.at(-1)!)![0]] : pieces
  return inName.filter((needle) => /[^/]/.test(needle))
}

export function planQuery(query: Query): Plan {
  if (!query.isSyntax) return { query, matcher: literalMatcher(query), probes: literalProbes(fold(query.text)) }
  const groups = parseSyntax(query)
  const required = groups.flatMap((terms) => (terms.length === 1 && !terms[0]!.negated ? terms : []))
  const above = required.flatMap(({ text }) => fold(text).split(/[*?]+/).flatMap(folderNeedles))
  const name = groups.map((terms) => terms.map(nameNeedles))
  return { query, matcher: syntaxMatcher(groups), probes: [{ tier: SUBSTRING, name, above }] }
}
