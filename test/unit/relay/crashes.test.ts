import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { openRelay } from '../../../dsh-plugin/core/relay/index.ts'
import { audit } from '../../support/relay-stress/audit.ts'
import { buildStorm, UNHARMED } from '../../support/relay-stress/index.ts'
import { freshQueue } from './queue.ts'

// The benchmark runs this at ten times the size.
test('16 processes that are killed at random lose no acknowledged write and never share a task', () => {
  const storm = buildStorm(freshQueue().homes.home)
  const outcome = JSON.parse(execFileSync(process.execPath, [storm, '16', '1000', '8'], { encoding: 'utf8' }))
  expect(outcome).toMatchObject(UNHARMED)
  expect(outcome.operations).toBeGreaterThanOrEqual(1000)
  expect(outcome.killed).toBeGreaterThanOrEqual(8)
  expect(outcome.writes).toBeGreaterThan(400)
})

test('the audit notices a claim that was acknowledged but is not stored', async () => {
  const { home } = freshQueue().homes
  const relay = openRelay({ home, dshHome: home })
  const desk = relay.as({ name: 'one', project: null })
  const { id } = await desk.claim((await desk.push({ title: 'task' })).id)
  relay.close()
  const answers = ['one', 'two'].map((name) => ({ action: 'claimed', id, name }))
  expect((await audit(home, answers)).lost).toEqual([answers[1]])
})
