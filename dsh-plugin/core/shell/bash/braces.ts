import { product } from '../values.ts'

/** `{a,b{1,2}}` gives a, b1 and b2. A range gives only its ends, which stand for the rest. */
export function expandBraces(text: string): string[] {
  const open = text.indexOf('{')
  if (open < 0) return [text]
  const choices: string[] = []
  for (let at = open + 1, from = at, depth = 0; at < text.length; at++) {
    const character = text[at]
    if (character === '{') depth++
    else if (character === '}' && depth > 0) depth--
    else if (depth === 0 && (character === ',' || character === '}')) {
      choices.push(text.slice(from, at))
      from = at + 1
      if (character === ',') continue
      const members = choices.length > 1 ? choices.flatMap(expandBraces) : (choices[0] ?? '').split('..', 2)
      return product(product([text.slice(0, open)], members), expandBraces(text.slice(from)))
    }
  }
  return [text]
}
