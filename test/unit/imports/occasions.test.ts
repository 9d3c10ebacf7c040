import { expect, test } from 'vitest'
import { createFeature } from '../../../dsh-plugin/host/feature.ts'
import { start } from '../../../dsh-plugin/host/imports.ts'
import { project } from './layout.ts'

// No DSH release clears a history or starts an empty turn on request, so the session here is a list.
function sessionWith(injectOn) {
  const { homes, folder } = project(
    { 'a.md': 'A' },
    { settings: `imports: { files: [a.md], injectOn: [${injectOn}] }` },
  )
  const history = []
  const session = { header: { id: 'one', version: 4, cwd: folder }, deriveMessages: () => history }
  let listener
  const ctx = { on: (_, added) => (listener = added), get: () => undefined }
  start(createFeature('imports', { ctx, homes, row: {}, fail: expect.unreachable }))
  /** How many messages are added to a turn's first step. */
  async function turn(batch = [{ role: 'user', content: [], source: { kind: 'user' } }]) {
    const { messages } = await listener({ agent: { session }, turn: 1, step: 1 }, () => ({
      kind: 'enter',
      messages: batch,
    }))
    history.push(...messages, ...(batch.length ? [{ role: 'assistant', content: [] }] : []))
    return messages.length - batch.length
  }
  return { history, turn }
}

test.each([
  ['startup, clear', [1, 0, 1]],
  ['startup', [1, 0, 0]],
  ['clear', [0, 0, 1]],
])('with injectOn [%s], a start, a second turn and a cleared history get %j', async (injectOn, expected) => {
  const { history, turn } = sessionWith(injectOn)
  const added = [await turn(), await turn()]
  history.length = 0
  expect([...added, await turn()]).toEqual(expected)
})

test('an empty turn stays empty, and the next one still counts as the start', async () => {
  const { turn } = sessionWith('startup')
  expect([await turn([]), await turn()]).toEqual([0, 1])
})
