// The slow and obvious way to answer a query. It shares no code with the product.
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'

const loosely = (text) => text.normalize().toLowerCase().replaceAll('ς', 'σ')

export const walk = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => ({
    path: join(entry.parentPath, entry.name),
    isFile: entry.isFile(),
  }))

function wildcardMatches([first, ...pattern], text) {
  if (first === undefined) return !text.length
  if (first === '*')
    return wildcardMatches(pattern, text) || (text.length > 0 && wildcardMatches(['*', ...pattern], text.slice(1)))
  return text.length > 0 && (first === '?' || first === text[0]) && wildcardMatches(pattern, text.slice(1))
}

function termMatches(term, path) {
  if (term.startsWith('!')) return !termMatches(term.slice(1), path)
  const subject = term.includes('/') ? path : basename(path)
  if (!/[*?]/.test(term)) return subject.includes(term)
  const pattern = !term.includes('/') || term.startsWith('*') ? term : `*/${term.replace(/^\//, '')}`
  return wildcardMatches(Array.from(pattern), Array.from(subject))
}

function tierOf(query, path) {
  if (/[*?]/.test(query))
    return query.split(' ').every((group) => group.split('|').some((term) => termMatches(term, path))) ? 2 : undefined
  if (!termMatches(query, path)) return undefined
  const whole = query.includes('/') ? query : `/${query}`
  if (path.endsWith(whole)) return 0
  const afterLastMatch = path.includes(whole) ? path.slice(path.lastIndexOf(whole) + whole.length) : '/'
  return whole.endsWith('/') || afterLastMatch.includes('/') ? 2 : 1
}

const order = (a, b) => (a < b ? -1 : a > b ? 1 : 0)
const alphabetKey = (path) =>
  path
    .split('/')
    .map((name) => `${loosely(name)}\0${name}\0`)
    .join('')

export function oracle(files, root, { query, limit, skipNoise, caseSensitive }) {
  const form = caseSensitive ? (text) => text.normalize() : loosely
  const isNoise = (path) => /\/(node_modules|\.git)\//.test(path)
  const ranked = files
    .filter((path) => path.startsWith(`${root}/`) && (!skipNoise || isNoise(`${root}/`) || !isNoise(path)))
    .map((path) => ({ path, tier: tierOf(form(query), form(path)) }))
    .filter(({ tier }) => tier !== undefined)
    .sort((a, b) => a.tier - b.tier || a.path.length - b.path.length || order(alphabetKey(a.path), alphabetKey(b.path)))
  return {
    hits: ranked.slice(0, limit).map(({ path }) => ({ path, name: basename(path), isDir: false })),
    truncated: ranked.length > limit,
  }
}
