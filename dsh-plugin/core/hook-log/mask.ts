// Masks whole records. Each string is judged decoded, since JSON's escapes hide a key's edges.
import { isKeyStore, maskSecrets } from '../secrets/index.ts'
import { callIdOf, parseArguments, pathOf } from './calls.ts'
import { asObject, kindOf, resultOf, type Json } from './records.ts'

const MAX_DEPTH = 64
const FILE_CONTENT = new Set(['content', 'file_text', 'old_string', 'new_string', 'old_str', 'new_str'])
const WITHHELD = '[masked key store content]'

/** A random value is known as a credential only by the name that holds it. */
function maskMember(name: string, value: string): string {
  const prefix = `${name}="`
  const masked = maskSecrets(`${prefix}${value}"`)
  return masked.startsWith(prefix) && masked.endsWith('"') ? masked.slice(prefix.length, -1) : maskSecrets(value)
}

function maskValue(value: unknown, name = '', depth = 0): unknown {
  if (typeof value === 'string') return maskMember(name, maskSecrets(value))
  if (typeof value !== 'object' || value === null) return value
  if (depth > MAX_DEPTH) return '[nested too deeply]'
  if (Array.isArray(value)) return value.map((item) => maskValue(item, name, depth + 1))
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [maskSecrets(key), maskValue(item, key, depth + 1)]),
  )
}

/** Masks records in log order. Whatever goes into or comes out of a key store is withheld, credential-shaped or not. */
export function createMasker(): (record: Json) => Json {
  const keyStoreCalls = new Set<string | undefined>()
  return (record) => {
    // `meta` repeats a result line by line, where a key that spans lines cannot be recognised.
    const { meta: _meta, arguments: written, ...data } = asObject(record.data)
    const input = parseArguments(written)
    if (isKeyStore(pathOf(input) ?? '')) {
      keyStoreCalls.add(callIdOf(data))
      for (const name of FILE_CONTENT) if (name in asObject(input)) asObject(input)[name] = WITHHELD
    }
    if (kindOf(record) === 'result') {
      const { callId, isError, body } = resultOf(data)
      if (keyStoreCalls.delete(callId) && !isError) body.content = [{ type: 'text', text: WITHHELD }]
    }
    const masked = asObject(maskValue('data' in record ? { ...record, data } : record))
    if (written !== undefined) {
      const safe = maskValue(input)
      asObject(masked.data).arguments = input === written ? safe : JSON.stringify(safe)
    }
    return masked
  }
}
