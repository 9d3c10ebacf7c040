import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { buildInThisThread } from '../../../dsh-plugin/core/search/builtin/builder.ts'
import { createSearch } from './fixture.ts'

afterEach(() => vi.restoreAllMocks())

const many = (count, path) => Array.from({ length: count }, (_, number) => path(number))
const stopClock = (ahead = 0) => vi.spyOn(Date, 'now').mockReturnValue(Date.now() + ahead)

function snapshotOf({ homes }) {
  const folder = join(homes.dshHome, 'bridle/index')
  return join(folder, readdirSync(folder)[0])
}

describe('the first build', () => {
  test('starts with the first search, and is reported with its progress until it ends', async () => {
    const gate = Promise.withResolvers()
    const build = vi.fn(
      (order, onProgress) => (onProgress(1234), gate.promise.then(() => buildInThisThread(order, onProgress))),
    )
    const search = createSearch(['a.txt'], { build })
    expect(search.status().state).toBe('unbuilt')
    expect(build).not.toHaveBeenCalled()
    expect(await search.ask('a', { wait: { build: 1, refresh: 1 } })).toMatchObject({
      error: 'indexing',
      indexing: [{ root: search.workspace, files: 1234 }],
      roots: [],
    })
    gate.resolve()
    expect(await search.find('a')).toEqual(['a.txt'])
    expect(build).toHaveBeenCalledOnce()
  })

  test('of one root does not keep another from answering', async () => {
    const build = (order, onProgress) =>
      order.territory.root.endsWith('ws/') ? buildInThisThread(order, onProgress) : new Promise(() => {})
    const search = createSearch(['a.txt'], { build, settings: 'search: { roots: ["~"] }' })
    await search.ask('a', { within: [search.workspace] })
    const answer = await search.ask('a', { wait: { build: 1, refresh: Infinity } })
    expect(answer).toMatchObject({
      hits: [{ name: 'a.txt' }],
      roots: [search.workspace],
      indexing: [{ root: search.homes.home }],
    })
    expect(answer.error).toBeUndefined()
  })

  test('does not lose a file that is written while it runs', async () => {
    stopClock()
    const build = async (order, onProgress) => {
      const sections = await buildInThisThread(order, onProgress)
      search.write('late.txt')
      search.indexes.touch(join(search.workspace, 'late.txt'))
      return sections
    }
    const search = createSearch([], { build, settings: 'search: { maxWatches: 0 }' })
    expect(await search.find('late')).toEqual(['late.txt'])
  })
})

describe('a snapshot', () => {
  test('spares the next start its build, and is private', async () => {
    const build = vi.fn(buildInThisThread)
    const search = createSearch(['a.txt', 'b/c.txt'], { build })
    await search.find('a')
    search.indexes.unload()
    expect(search.status()).toMatchObject({
      state: 'saved',
      files: 2,
      folders: 2,
      bytes: statSync(snapshotOf(search)).size,
    })
    expect(await search.find('c')).toEqual(['b/c.txt'])
    expect(build).toHaveBeenCalledOnce()
    expect(statSync(snapshotOf(search)).mode & 0o077).toBe(0)
  })

  test.each([
    ['empty', () => ''],
    ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
    ['changed in one name', (bytes) => bytes.fill('x', bytes.indexOf('needle'), bytes.indexOf('needle') + 1)],
    ['of another version', (bytes) => bytes.fill('9', 11, 12)],
  ])('that is %s is rebuilt', async (_, damage) => {
    const build = vi.fn(buildInThisThread)
    const search = createSearch(['needle.txt'], { build })
    await search.find('needle')
    search.indexes.unload()
    writeFileSync(snapshotOf(search), damage(readFileSync(snapshotOf(search))))
    expect(await search.find('needle')).toEqual(['needle.txt'])
    expect(build).toHaveBeenCalledTimes(2)
  })

  test('that cannot be saved costs no answer', async () => {
    const search = createSearch(['a.txt'])
    writeFileSync(join(search.homes.dshHome, 'bridle/index'), 'not a folder')
    expect(await search.find('a')).toEqual(['a.txt'])
  })

  test('that nobody has used for a month is deleted', async () => {
    const search = createSearch(['a.txt'])
    const old = join(search.homes.dshHome, 'bridle/index/old.bin')
    mkdirSync(join(old, '..'))
    writeFileSync(old, '')
    utimesSync(old, 1, 1)
    await search.find('a')
    expect(readdirSync(join(old, '..'))).toEqual([expect.not.stringContaining('old')])
  })
})

describe('a loaded index', () => {
  test('keeps within its watches, and is told of a file that it does not watch', async () => {
    stopClock()
    const search = createSearch(
      many(30, (number) => `d${number}/x/a`),
      { settings: 'search: { maxWatches: 20, roots: ["~"] }' },
    )
    await search.find('a')
    expect(search.status()).toMatchObject({ state: 'ready', files: 30, folders: 61, watchedFolders: 10 })
    expect(search.status(search.homes.home).watchedFolders).toBe(5)
    search.write('d9/x/new/deep/b.txt')
    search.indexes.touch(join(search.workspace, 'd9/x/new/deep/b.txt'))
    expect(await search.find('b.txt')).toEqual(['d9/x/new/deep/b.txt'])
  })

  test('checks unwatched folders once some time has passed', async () => {
    const search = createSearch(['d/a'], { settings: 'search: { maxWatches: 0 }' })
    await search.find('a')
    search.write('d/b')
    stopClock(5000)
    expect(await search.find('b')).toEqual(['d/b'])
  })

  test('misses nothing in a burst that overflows the event queue, then builds a new table', async () => {
    const build = vi.fn(buildInThisThread)
    const search = createSearch(['loud/a', 'quiet/a'], { build })
    await search.find('a')
    const clock = stopClock()
    for (let number = 0; number < 6000; number++) {
      writeFileSync(join(search.workspace, 'loud/next'), '')
      renameSync(join(search.workspace, 'loud/next'), join(search.workspace, `loud/${number}`))
    }
    search.write('quiet/last')
    expect(await search.find('last')).toEqual(['quiet/last'])
    clock.mockRestore()
    await expect.poll(() => build.mock.settledResults.filter(({ type }) => type === 'fulfilled')).toHaveLength(2)
    expect(await search.find('5999')).toEqual(['loud/5999'])
    expect(search.status().files).toBe(6003)
  })

  test('survives its root being deleted and made again', async () => {
    const search = createSearch(['d/a'])
    await search.find('a')
    rmSync(search.workspace, { recursive: true })
    expect((await search.ask('a')).error).toBe('root-not-found')
    search.write('d/ab')
    expect(await search.find('a')).toEqual(['d/ab'])
  })

  test('is unloaded when only other roots are searched for ten minutes', async () => {
    const search = createSearch(['a'], { settings: 'search: { roots: ["~"] }' })
    await search.find('a')
    stopClock(11 * 60_000)
    await search.find('a', { within: [search.workspace] })
    expect(search.status(search.homes.home).state).toBe('saved')
  })
})
