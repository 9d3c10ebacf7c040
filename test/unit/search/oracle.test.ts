import fc from 'fast-check'
import { mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { createSearch, REQUEST } from './fixture.ts'
import { oracle, walk } from './oracle.ts'

afterEach(() => vi.restoreAllMocks())

const letter = fc.constantFrom('a', 'a', 'b', 'A', 'ab', 'é', 'e\u0301', 'Σ', '文', '😀', '-', '.t')
const word = fc.string({ unit: letter, minLength: 1, maxLength: 3 })
const folderName = fc.constantFrom('a', 'A', 'ab', 'b', 'é', '文', 'node_modules', '.git')
const folderPath = fc.array(folderName, { maxLength: 3 })
const filePath = fc.tuple(folderPath, word).map(([folders, name]) => join(...folders, name))
const piece = fc.oneof(
  { weight: 3, arbitrary: letter },
  folderName.map((name) => `${name}/`),
  fc.constant('/'),
)
const literal = fc.string({ unit: piece, minLength: 1, maxLength: 3 })
const term = fc
  .tuple(
    fc.constantFrom('', '', '!'),
    fc.string({ unit: fc.oneof(piece, fc.constantFrom('*', '?')), minLength: 1, maxLength: 4 }),
  )
  .map(([mark, text]) => mark + text.replace(/\*+/g, '*'))
const some = (item, between) => fc.array(item, { minLength: 1, maxLength: 2 }).map((items) => items.join(between))
const syntax = some(some(term, '|'), ' ').filter((text) => /[*?]/.test(text))
const question = fc.record({
  query: fc.oneof(letter, literal, syntax),
  limit: fc.constantFrom(1, 3, 50),
  skipNoise: fc.boolean(),
  caseSensitive: fc.boolean(),
  folder: fc.option(fc.nat(), { freq: 2 }),
})
const change = fc.record({
  kind: fc.constantFrom('create', 'create', 'delete', 'rename', 'swap'),
  path: filePath,
  from: fc.nat(),
  to: fc.nat(),
})

function apply(root, { kind, path, from, to }) {
  const entries = walk(root).map((entry) => entry.path)
  const [source, other, target] = [entries[from % entries.length], entries[to % entries.length], join(root, path)]
  try {
    if (kind === 'delete') return rmSync(source, { recursive: true })
    if (kind === 'swap')
      return [
        [source, `${root}/swap`],
        [other, source],
        [`${root}/swap`, other],
      ].forEach(([a, b]) => renameSync(a, b))
    mkdirSync(dirname(target), { recursive: true })
    if (kind === 'create') writeFileSync(target, '')
    else renameSync(source, target)
  } catch {
    // The disk refused, as for a file where a folder is needed. The oracle sees whatever is left.
  }
}

/** Backdates changed folders, so that the index trusts their stamps as it does those of old ones. */
let tick = 0
function age(root) {
  for (const { path, isFile } of [{ path: root }, ...walk(root)])
    if (!isFile && statSync(path).mtimeMs > 1e12) utimesSync(path, 1, ++tick * 1000)
}

async function expectOracle(search, questions) {
  const entries = walk(search.workspace)
  const files = entries.filter(({ isFile }) => isFile).map(({ path }) => path)
  const folders = [search.workspace, ...entries.filter(({ isFile }) => !isFile).map(({ path }) => path)]
  for (const { folder, ...asked } of questions) {
    const root = folders[(folder ?? 0) % folders.length]
    const request = { ...REQUEST, ...asked, within: [root] }
    expect(await search.ask(asked.query, request), asked.query).toEqual({
      ...oracle(files, root, request),
      backend: 'builtin',
      roots: [root],
    })
  }
}

const ALL = { query: '*', limit: 1000, skipNoise: true }

test.each([
  ['watches alone', 1000, () => {}],
  ['a sweep alone', 0, (search) => search.indexes.touch()],
  ['few watches and a sweep', 4, (search) => search.indexes.touch()],
  ['a snapshot from before', 0, (search) => search.indexes.unload()],
])('answers equal the oracle while files are created, renamed and deleted, with %s', async (_, watches, tell) => {
  // A still clock that is ahead: stamps count as settled, and nothing is swept merely because time passed.
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3600_000)
  const round = fc.tuple(fc.array(change, { maxLength: 4 }), fc.array(question, { maxLength: 4 }))
  await fc.assert(
    fc.asyncProperty(
      fc.array(filePath, { maxLength: 20, size: 'max' }),
      fc.array(round, { maxLength: 4 }),
      async (paths, rounds) => {
        const search = createSearch([], { settings: `search: { maxWatches: ${watches} }` })
        for (const path of paths) apply(search.workspace, { kind: 'create', path })
        age(search.workspace)
        await expectOracle(search, [ALL])
        for (const [changes, questions] of rounds) {
          for (const made of changes) apply(search.workspace, made)
          age(search.workspace)
          tell(search)
          // Noise is never watched.
          const asked = watches > 4 ? questions.map((one) => ({ ...one, skipNoise: true, folder: 0 })) : questions
          await expectOracle(search, [...asked, ALL])
        }
        search.remove()
      },
    ),
  )
})

test('answers equal the oracle in a tree of many blocks', async () => {
  const search = createSearch()
  const deepPath = fc
    .tuple(folderPath, word, word, word)
    .map(([folders, folder, a, b]) => join(...folders, folder, a + b))
  for (const path of new Set(fc.sample(deepPath, 5000))) {
    mkdirSync(join(search.workspace, `${dirname(path)}`), { recursive: true })
    writeFileSync(join(search.workspace, `${path}.x`), '')
  }
  await expectOracle(search, fc.sample(question, fc.readConfigureGlobal().numRuns * 1.5))
})

test('answers equal the oracle in a tree that several threads walk', async () => {
  const search = createSearch()
  for (let number = 0; number < 8000; number++) {
    const folder = join(search.workspace, ...number.toString(7).split(''))
    mkdirSync(folder, { recursive: true })
    if (number % 5 === 0) writeFileSync(join(folder, `File${number % 13}`), '')
  }
  await expectOracle(search, [
    { ...ALL, limit: 2000 },
    { ...ALL, query: '3/file1' },
  ])
})
