import { readdir } from 'node:fs/promises'
import { join } from 'node:path'

export interface Hit {
  path: string
  name: string
  isDir: boolean
}

export interface SearchAnswer {
  hits: Hit[]
  truncated: boolean
}

export async function searchFiles(root: string, query: string, limit = 50): Promise<SearchAnswer> {
  const needle = query.toLowerCase()
  const tier = ({ name }: Hit): number =>
    name.toLowerCase() === needle ? 0 : name.toLowerCase().startsWith(needle) ? 1 : 2
  const hits = (await readdir(root, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && entry.name.toLowerCase().includes(needle))
    .map(({ parentPath, name }) => ({ path: join(parentPath, name), name, isDir: false }))
    .sort((a, b) => tier(a) - tier(b) || a.path.length - b.path.length || a.path.localeCompare(b.path))
  return { hits: hits.slice(0, limit), truncated: hits.length > limit }
}
