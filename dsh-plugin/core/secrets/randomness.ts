const PLACEHOLDER =
  /example|sample|placeholder|change_?me|your[-_]?(api|key|token|secret|pass)|dummy|redacted|x{5}|0{8}|123456|abcdef[gh0]|deadbeef/i
const REPEATED = /(.)\1{7}/

/** A value that somebody typed to stand for a key. */
export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value) || REPEATED.test(value)

const HEX = /^(0x)?([\da-f]{24,}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/i
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g
const WORD = /^(?=.*[aeiouy])(?!.*[^aeiouy]{5})[a-z]{4,}$/i

/** Names, sentences and paths are mostly words; a generated value breaks into short pieces. */
export function readsAsWords(value: string): boolean {
  const pieces = value.match(PIECE) ?? []
  const letters = (list: string[]): number => list.join('').length
  return letters(pieces.filter((piece) => WORD.test(piece))) >= letters(pieces) * 0.6
}

export function looksRandom(value: string): boolean {
  if (value.length < 16 || isPlaceholder(value)) return false
  if (HEX.test(value)) return /\d/.test(value) && /[a-f]/i.test(value)
  const kinds = [/[a-z]/, /[A-Z]/, /\d/].filter((kind) => kind.test(value)).length
  if (kinds < 2 || new Set(value).size < 10 || readsAsWords(value)) return false
  // Slugs and dotted names have many separators.
  const pieces = value.match(PIECE)?.length ?? 0
  const separators = value.match(/[-_./:]/g)?.length ?? 0
  return pieces - separators >= value.length / 6 && separators <= value.length / 6
}
