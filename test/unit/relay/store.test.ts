import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { checkRelay } from '../../../dsh-plugin/core/relay/index.ts'
import { MIGRATIONS } from '../../../dsh-plugin/core/relay/store/schema.ts'
import { openStore } from '../../../dsh-plugin/core/relay/store/store.ts'
import { MINUTE, SHOP, titles } from '../../support/relay.ts'
import { freshQueue } from './queue.ts'

async function usedQueue() {
  const queue = freshQueue()
  await queue.user.push({ title: 'kept' })
  return queue
}

test('reading, checking or renewing creates nothing', async () => {
  const { user, agent, root } = freshQueue()
  await agent('a').renew()
  expect((await user.list()).total).toBe(0)
  expect(await checkRelay(root)).toMatchObject({ exists: false, tasks: 0, problems: [] })
  expect(existsSync(root)).toBe(false)
})

test('the file is private, and fully synced through a rollback journal', async () => {
  const { root, file } = await usedQueue()
  const store = openStore(root)
  const pragmas = await store.transact('read', (db) =>
    ['journal_mode', 'synchronous'].map((name) => db.value(`PRAGMA ${name}`)),
  )
  store.close()
  expect(pragmas).toEqual(['persist', 2])
  expect([root, file].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600])
})

test('a migration keeps the data, a failed one changes nothing, and the older code then refuses the file', async () => {
  const { root, file, user } = await usedQueue()
  const withMigration = async (sql) => {
    const store = openStore(root, { migrations: [...MIGRATIONS, sql] })
    return store.transact('read', (db) => db.value('SELECT title || size FROM tasks')).finally(() => store.close())
  }
  const addSize = 'ALTER TABLE tasks ADD size INT DEFAULT 3'
  await expect(withMigration(`${addSize}; nonsense`)).rejects.toThrow(file)
  expect(titles(await user.list())).toEqual(['kept'])
  expect(await withMigration(addSize)).toBe('kept3')

  const before = readFileSync(file)
  await expect(user.push({ title: 'too late' })).rejects.toMatchObject({ code: 'newer-schema' })
  expect((await checkRelay(root)).problems).toEqual([expect.stringContaining('newer DSH Bridle')])
  expect(readFileSync(file).equals(before)).toBe(true)
})

test.each([
  ['overwritten', () => Buffer.from('no database '.repeat(500))],
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes) => bytes.subarray(0, 6000)],
  ['zeroed after its first page', (bytes) => bytes.fill(0, 4096)],
])('a file that was %s is reported, left alone, and can be recovered as the message says', async (_, damage) => {
  const { root, file, relay, user } = await usedQueue()
  relay.close()
  const bytes = damage(readFileSync(file))
  writeFileSync(file, bytes)
  const error = await user.push({ title: 'new' }).catch((thrown) => thrown)
  const backup = join(root, 'backups', 'relay-2027-03-01.db')
  expect(error.code).toBe('damaged')
  for (const message of [error.message, ...(await checkRelay(root)).problems]) {
    expect(message).toContain(`${file} is damaged`)
    expect(message).toContain(backup)
  }
  expect(readFileSync(file).equals(bytes)).toBe(true)

  renameSync(file, `${file}.bad`)
  copyFileSync(backup, file)
  expect(titles(await user.list())).toEqual(['kept'])
})

test("another program's database is not taken over", async () => {
  const { file, user } = await usedQueue()
  rmSync(file)
  const foreign = new DatabaseSync(file)
  foreign.exec('CREATE TABLE recipes (name)')
  foreign.close()
  await expect(user.push({ title: 'new' })).rejects.toThrow('not a task queue')
})

test('removing the file starts an empty queue, also in a process that had it open', async () => {
  const { file, user } = await usedQueue()
  rmSync(file)
  await user.push({ title: 'fresh' })
  expect(titles(await user.list())).toEqual(['fresh'])
})

test('each day with a write has a backup, and the last seven are kept', async () => {
  const { root, user, clock } = freshQueue()
  for (let day = 0; day < 9; day++, clock.now += 1440 * MINUTE) await user.push({ title: 'daily' })
  expect(readdirSync(join(root, 'backups'))).toEqual([3, 4, 5, 6, 7, 8, 9].map((day) => `relay-2027-03-0${day}.db`))
})

test('while another process holds the lock the event loop runs, and a cancelled call writes nothing', async () => {
  const { file, user, relay } = await usedQueue()
  const other = new DatabaseSync(file)
  other.exec('BEGIN EXCLUSIVE')
  const cancel = new AbortController()
  const cancelled = relay.as({ name: 'a', project: SHOP, signal: cancel.signal }).push({ title: 'cancelled' })
  const patient = user.push({ title: 'waited' })
  await nextTurn()
  cancel.abort()
  await expect(cancelled).rejects.toMatchObject({ code: 'busy' })
  other.close()
  await patient
  expect(titles(await user.list())).toEqual(['waited', 'kept'])
})
