// Joins each feature's contributes.json into the extension manifest.
import { globSync, readFileSync } from 'node:fs'
import { repoPath } from './repo.ts'

type Json = Record<string, unknown>
const read = (file: string): Json => JSON.parse(readFileSync(file, 'utf8'))
const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null

function merge(into: Json, from: Json): Json {
  for (const [key, value] of Object.entries(from)) {
    const present = into[key]
    if (Array.isArray(present)) present.push(...(value as unknown[]))
    else into[key] = isObject(present) && isObject(value) ? merge(present, value) : value
  }
  return into
}

/** Each `{en, zh}` pair becomes a `%key%` with its two translations. */
export function extensionManifest(): { manifest: Json; en: Json; zh: Json } {
  const en: Json = {}
  const zh: Json = {}
  function extract(value: unknown, key: string): unknown {
    if (Array.isArray(value))
      return value.map((item, index) => extract(item, `${key}.${item.command ?? item.id ?? item.view ?? index}`))
    if (!isObject(value)) return value
    if (!('en' in value))
      return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, extract(item, `${key}.${name}`)]))
    let name = key.replace(/^(\.contributes)?\./, '').replaceAll('.bridle.', '.')
    while (name in en) name += '.next'
    en[name] = value.en
    zh[name] = value.zh
    return `%${name}%`
  }
  const order = [
    'shared',
    'relay',
    'hook-log',
    'guard',
    'imports',
    'search',
    'practice',
    'bundle',
    'config',
    'walkthrough',
  ]
  const parts = order.flatMap((feature) => globSync(repoPath('extension', feature, 'manifest.json'))).map(read)
  return { manifest: extract(parts.reduce(merge, read(repoPath('package.json'))), '') as Json, en, zh }
}
