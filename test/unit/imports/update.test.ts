import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { nextMessage } from '../../../dsh-plugin/core/imports/index.ts'
import { readMessage } from '../../../dsh-plugin/core/imports/message.ts'
import { project } from './layout.ts'

function session(files, settings = '') {
  const made = project({ 'AGENTS.md': '@a.md @b.md', 'a.md': 'A1', 'b.md': 'B1', ...files }, { settings })
  const history = [made.resolve().text]
  /** What the next message says: each content, and the kind of each note. */
  function turn(changes = {}, { recheck = true, loadedByDsh = ['AGENTS.md'] } = {}) {
    made.write(changes)
    history.push(nextMessage(made.resolve('.', { loadedByDsh }), history, recheck))
    return readMessage(history.at(-1)).map(({ name, content, note }) => content ?? `${note.split(' ')[0]} ${name}`)
  }
  return { ...made, history, turn }
}

test('the first message is the previewed text, and nothing follows while the files stay the same', () => {
  const { resolve, turn } = session({ 'AGENTS.md': '@a.md @gone.md @big.md', 'big.md': 'x'.repeat(70_000) })
  expect(nextMessage(resolve(), [], true)).toBe(resolve().text)
  expect(turn({ 'a.md': 'A1' })).toEqual([])
})

test('a changed file is sent again alone, at a user turn only', () => {
  const { turn, history } = session({})
  expect(turn({ 'b.md': 'B2' }, { recheck: false })).toEqual([])
  expect(turn()).toEqual(['B2'])
  expect(history.at(-1)).toContain('replaces')
  expect(turn()).toEqual([])
})

test('once the budget is spent, each change is named once', () => {
  const { turn } = session({}, 'imports: { maxTotalBytes: 7 }')
  expect(turn({ 'a.md': 'A2' })).toEqual(['A2'])
  expect(turn({ 'a.md': 'A3' })).toEqual(['[changed] a.md'])
  expect(turn()).toEqual([])
  expect(turn({ 'a.md': 'A4' })).toEqual(['[changed] a.md'])
  expect(turn({ 'a.md': 'A2' })).toEqual(['[restored] a.md'])
  expect(turn({ 'AGENTS.md': '@a.md @b.md @c.md', 'c.md': 'C1' })).toEqual(['[over-budget] c.md'])
  expect(turn()).toEqual([])
})

test('a file that goes and comes back is told each time, and never copied twice', () => {
  const { turn, folder } = session({})
  rmSync(join(folder, 'a.md'))
  expect(turn()).toEqual(['[missing] a.md'])
  expect(turn({ 'a.md': 'A1', 'AGENTS.md': '@a.md' })).toEqual(['[restored] a.md', '[withdrawn] b.md'])
  expect(turn()).toEqual([])
})

test('a nested instruction file brings only what is new, out of what is left of the budget', () => {
  const nested = { 'pkg/AGENTS.md': '@../a.md @big.md @c.md', 'pkg/big.md': 'BIG', 'pkg/c.md': 'C1' }
  const { turn } = session(nested, 'imports: { maxTotalBytes: 6 }')
  const loadedByDsh = ['AGENTS.md', 'pkg/AGENTS.md']
  expect(turn({}, { recheck: false, loadedByDsh })).toEqual(['C1', '[over-budget] pkg/big.md'])
})

test('when compaction keeps only an update, the other files are sent again', () => {
  const { turn, history } = session({})
  turn({ 'b.md': 'B2' })
  history.shift()
  expect(turn()).toEqual(['A1'])
})

test('an imported AGENTS.md is not withdrawn when DSH comes to load it itself', () => {
  const { resolve, history } = session({ 'AGENTS.md': '@pkg/AGENTS.md', 'pkg/AGENTS.md': 'P' })
  expect(nextMessage(resolve('pkg'), history, true)).toBe('')
})
