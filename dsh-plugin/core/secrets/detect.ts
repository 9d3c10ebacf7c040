import { findAssignedSecrets } from './assigned.ts'
import { findIssuedKeys, findPrivateKeys } from './issued.ts'
import type { Secret } from './secret.ts'

const SHORTEST_SECRET = 20

/** The credentials in a text, in order and without overlaps. It takes linear time. */
export function findSecrets(text: string): Secret[] {
  if (text.length < SHORTEST_SECRET) return []
  const candidates = [...findPrivateKeys(text), ...findIssuedKeys(text), ...findAssignedSecrets(text)]
  const found: Secret[] = []
  // The sort is stable, so a known issuer names a value that is also assigned to a key.
  for (const secret of candidates.sort((a, b) => a.start - b.start)) {
    const last = found.at(-1)
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end)
    else found.push(secret)
  }
  return found
}

export function maskSecrets(text: string): string {
  let masked = ''
  let from = 0
  for (const { kind, start, end } of findSecrets(text)) {
    masked += `${text.slice(from, start)}[masked ${kind}]`
    from = end
  }
  return masked + text.slice(from)
}
