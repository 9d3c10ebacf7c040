import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { SearchClient, searchStatus } from '../../../dsh-plugin/core/search/index.ts'
import { createSearch, REQUEST } from './fixture.ts'

afterEach(() => vi.useRealTimers())

function createClient(paths) {
  const search = createSearch(paths)
  const client = new SearchClient()
  onTestFinished(() => client.close())
  return { ...search, client, ask: (query, signal) => client.search(search.place, { ...REQUEST, query }, signal) }
}

test('the worker builds, answers and reports its state', async () => {
  const { ask, client, place, workspace } = createClient(['src/a.ts'])
  expect((await ask('a.ts')).hits).toEqual([{ path: `${workspace}/src/a.ts`, name: 'a.ts', isDir: false }])
  expect(await client.status(place)).toMatchObject({
    backend: 'builtin',
    reachable: true,
    esPath: null,
    indexes: [{ root: workspace, state: 'ready', files: 1, folders: 2, ageMs: expect.any(Number), watchedFolders: 2 }],
  })
})

test('a superseded search rejects, and the next one answers', async () => {
  const { ask } = createClient(['a.ts'])
  const superseded = new AbortController()
  const [first, second] = [ask('a', superseded.signal), ask('a.ts')]
  superseded.abort()
  await expect(first).rejects.toThrow('aborted')
  expect((await second).hits).toHaveLength(1)
})

test.each([
  [' ', 'empty-query'],
  ['a'.repeat(1001), 'query-too-long'],
])('a bad query is an answer with a code (%#)', async (query, error) => {
  expect(await createClient([]).ask(query)).toMatchObject({ error, hits: [], truncated: false })
})

test('an idle worker is unloaded, and the next search starts another', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const { ask, client, place } = createClient(['a.ts'])
  await ask('a')
  await vi.advanceTimersByTimeAsync(11 * 60_000)
  expect((await client.status(place)).indexes[0].state).toBe('saved')
  expect((await ask('a')).hits).toHaveLength(1)
})

test('the status for the doctor builds nothing', async () => {
  const { homes, workspace } = createSearch(['a.ts'], { settings: 'search: { roots: ["~/gone"] }' })
  expect((await searchStatus(homes, workspace)).indexes.map(({ state }) => state)).toEqual(['unbuilt', 'missing'])
})
