import { appendFileSync, existsSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { activityOf } from '../../../dsh-plugin/core/hook-log/index.ts'
import { serveSessions } from '../../../dsh-plugin/core/hook-log/sessions-service.ts'
import { writeFiles } from '../../support/scratch.ts'
import { createLog } from './logs.ts'
import { freshFolder } from './read.ts'

function createStore() {
  const home = freshFolder()
  const [store, cacheFile] = [join(home, 'sessions'), join(home, 'cache', 'sessions.json')]
  const project = join(store, '--a-b--')
  function serve(scope?) {
    const shown = new Map()
    function apply({ changed, removed }) {
      for (const session of changed) shown.set(session.folder, session)
      for (const folder of removed) shown.delete(folder)
    }
    const service = serveSessions({ store, scope, cacheFile }, apply, (error) => expect.unreachable(String(error)))
    return { ...service, shown: () => [...shown.values()] }
  }
  return { store, project, cacheFile, serve }
}

test('sessions are matched by the folder in their header, and are read once', async () => {
  const { project, cacheFile, serve } = createStore()
  const folders = { mine: '/a/b', below: '/a/b/src', sameSlug: '/a-b', longer: '/a/bc' }
  for (const [id, cwd] of Object.entries(folders))
    createLog({ id, cwd }).turn().title(`About ${id}`).guarded('x', 'deny').guarded('y', 'ask').end().save(project)

  const first = serve(['/a/b'])
  expect((await first.list()).sessions.map(({ header }) => header.id).sort((a, b) => a.localeCompare(b))).toEqual([
    'below',
    'mine',
  ])
  await expect.poll(() => existsSync(cacheFile)).toBe(true)
  expect(first.shown()).toMatchObject([{ counts: { denials: 1, asks: 1 } }, { counts: { denials: 1, asks: 1 } }])
  expect((await serve(['/a/b']).list()).sessions.map(({ title }) => title).sort((a, b) => a.localeCompare(b))).toEqual([
    'About below',
    'About mine',
  ])
})

test('an unreadable log, a broken cache and a SQLite store are each named or passed over', async () => {
  const { store, project, cacheFile, serve } = createStore()
  createLog({ id: 'future', version: 9 }).save(project)
  writeFiles(store, { '.segments/sessions.sqlite': '', 'memory/notes.md': '' })
  writeFiles(dirname(cacheFile), { 'sessions.json': '{"version' })
  const sessions = serve(['/ws/app'])
  expect((await sessions.list()).notice).toContain('SQLite')
  await expect.poll(sessions.shown).toMatchObject([{ problem: expect.stringContaining('format 9') }])
})

test('a touched session is followed until it is deleted', async () => {
  const { project, serve } = createStore()
  const sessions = serve()
  const log = createLog().turn()
  const file = log.save(project)
  await sessions.touch(project)
  await expect.poll(() => sessions.shown().map((session) => activityOf(session))).toEqual(['live'])
  log.ask(log.call('bash', {}))
  appendFileSync(file, log.take())
  await expect.poll(() => sessions.shown().map((session) => activityOf(session))).toEqual(['waiting'])
  rmSync(project, { recursive: true })
  await expect.poll(sessions.shown).toEqual([])
})

test('a session that was killed stops being live, and later stops waiting', () => {
  const afterMinutes = (minutes, state) => activityOf({ modifiedAt: 0, turnOpen: true, ...state }, minutes * 60_000)
  expect([1, 20].map((minutes) => afterMinutes(minutes, {}))).toEqual(['live', 'ended'])
  expect([20, 800].map((minutes) => afterMinutes(minutes, { waitingFor: 'bash' }))).toEqual(['waiting', 'ended'])
})
