import { readdirSync } from 'node:fs'
import { basename, dirname, extname, join } from 'node:path'
import { seededRandom } from './search-tree.ts'

/** Queries made from random files of the tree. They differ at each run unless SEED is set, so nothing is tuned on them. */
export function drawQueries(root: string, count: number) {
  const seed = Number(process.env.SEED ?? Date.now() % 1e6)
  console.error(`Queries from SEED=${seed}`)
  const { below, pick } = seededRandom(seed)
  function randomFile(folder: string, depth = 0): string {
    const entries = readdirSync(folder, { withFileTypes: true })
    const folders = entries.filter((entry) => entry.isDirectory())
    const entry = pick(depth < 4 && folders.length ? folders : entries)
    return entry.isDirectory() ? randomFile(join(folder, entry.name), depth + 1) : join(folder, entry.name)
  }
  const files = Array.from({ length: count * 12 }, () => randomFile(root))
  const stem = (file: string) => basename(file, extname(file))
  const word = (file: string) => /[a-z]{3,6}/i.exec(basename(file))?.[0]
  const some = (make: (file: string) => string | false | undefined) =>
    [...new Set(files.map(make).filter((query) => typeof query === 'string'))].slice(0, count)
  return {
    rare: some((file) => stem(file).length >= 14 && stem(file).slice(below(4))),
    common: some((file) => stem(file).length < 14 && word(file)?.toLowerCase()),
    'one-letter': 'abcdefghijklmnopqrstuvwxyz0123456789报会'.split(''),
    'dir/name': some((file) => `${basename(dirname(file))}/${basename(file).slice(0, 1 + below(8))}`),
    wildcard: some(
      (file) =>
        word(file) &&
        pick([
          `*${extname(file)}`,
          `${word(file)}*${extname(file)}`,
          `*${word(file)}* !test`,
          `*.md|*.json ${word(file)}`,
          `${basename(dirname(file))}/*${extname(file)}`,
        ]),
    ),
  }
}
