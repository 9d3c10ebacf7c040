// Everything cuts its results in name order, so taking the first few and ranking them would lose the best.
import { sep } from 'node:path'
import { SearchFailure } from '../failure.ts'
import { fold, isInNoise } from '../query/fold.ts'
import { EXACT, literalMatcher, LOOSE, PREFIX, splitFolder, SUBSTRING, type Matcher } from '../query/model.ts'
import type { Job } from '../types.ts'
import { runEs, type Es } from './es.ts'
import { canNameAFile, contentTerm, literalTerms, scopeTerms, syntaxTerms } from './terms.ts'

/** How many results each kind of call takes at most, beyond the caller's limit. */
const CAPS = { first: 5000, prefix: 50_000, exact: 1_000_000, content: 1 }
const CONTENT_KILL_MS = 30_000

/** Offers the hits below a folder, or anywhere, to the ranking. Returns whether Everything had more. */
export async function searchEverything(
  es: Es,
  folder: string | undefined,
  { request, query, ranking, signal }: Job,
): Promise<boolean> {
  const { machine } = es
  const root = folder && machine.toWindows(folder)
  const prefix = root ? fold(root).replace(/\\?$/, '\\') : ''
  const withNoise = !request.skipNoise || isInNoise(root ?? '', '\\')
  const readsFiles = request.content || (query.isSyntax && /content:/i.test(query.text))
  if (readsFiles && !root) throw new SearchFailure('content-needs-root')
  const matcher: Matcher = query.isSyntax || request.content ? () => SUBSTRING : literalMatcher(query)

  function offer(found: string): void {
    const path = machine.fromWindows(found)
    // Whatever the query did, nothing outside its scope is shown.
    if (!path || !fold(found).startsWith(prefix)) return
    if (!withNoise && isInNoise(found.slice(0, found.lastIndexOf('\\')), '\\')) return
    const cut = path.lastIndexOf(sep) + 1
    const tier = matcher(query.comparable(path.slice(cut)), () => query.comparable(path.slice(0, cut))) ?? LOOSE
    if (ranking.admits(tier, path.length)) ranking.offer(tier, path)
  }
  async function fills(terms: string[], extra: number): Promise<boolean> {
    const cap = ranking.limit + extra
    const call = { terms: [...scopeTerms(machine, root, withNoise), ...terms], cap, signal }
    return (await runEs(es, readsFiles ? { ...call, killMs: CONTENT_KILL_MS } : call, offer)) >= cap
  }

  if (request.content) return fills([contentTerm(machine, query, request.query)], CAPS.content)
  if (query.isSyntax) return fills(syntaxTerms(machine, query), CAPS.first)
  if (!canNameAFile(query) || !(await fills(literalTerms(machine, query, SUBSTRING), CAPS.first))) return false
  if (splitFolder(query.text)[1]) {
    await fills(literalTerms(machine, query, EXACT), CAPS.exact)
    if (ranking.admits(PREFIX)) await fills(literalTerms(machine, query, PREFIX), CAPS.prefix)
  }
  return true
}
