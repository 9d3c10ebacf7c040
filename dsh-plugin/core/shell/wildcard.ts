// Patterns come from agents and untrusted projects. Unlike a regular expression, this cannot backtrack without bound.

function matchSequence<T>(
  pattern: ArrayLike<T>,
  items: ArrayLike<string>,
  isAny: (part: T) => boolean,
  fits: (part: T, item: string) => boolean,
): boolean {
  let at = 0
  let lastAny = -1
  let resume = 0
  for (let index = 0; index < items.length;) {
    const part = pattern[at]
    if (part !== undefined && isAny(part)) [lastAny, resume] = [at++, index]
    else if (part !== undefined && fits(part, items[index] ?? '')) [at, index] = [at + 1, index + 1]
    else if (lastAny < 0) return false
    else [at, index] = [lastAny + 1, ++resume]
  }
  return Array.from(pattern).slice(at).every(isAny)
}

function inClass(part: string, character: string): boolean {
  const negated = /^\[[!^]/.test(part)
  const members = [...part.slice(negated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gs)]
  return negated !== members.some(([, low = '', high = low]) => character >= low && character <= high)
}

/** Whether a text fits a pattern of `*`, `?` and `[a-z]`. A name such as `[slug]` also fits itself. */
export function matchesWildcard(pattern: string, text: string): boolean {
  if (pattern === text) return true
  if (!/[*?[]/.test(pattern)) return false
  return matchSequence(
    pattern.match(/\[[^\]]{1,64}\]|./gs) ?? [],
    text,
    (part) => part === '*',
    (part, character) => part === '?' || (part.length > 1 ? inClass(part, character) : part === character),
  )
}

export const segmentsOf = (path: string): string[] => path.split(/[\\/]/).filter(Boolean)

/** A path's folder, with its closing slash, and its last name. Either slash counts. */
export function splitLast(path: string): [folder: string, name: string] {
  const at = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1
  return [path.slice(0, at), path.slice(at)]
}

/** Whether a path, or a folder above it, fits a pattern in which `**` stands for any number of folders. */
export const matchesPath = (pattern: string, path: string): boolean =>
  matchSequence([...segmentsOf(pattern), '**'], segmentsOf(path), (part) => part === '**', matchesWildcard)
