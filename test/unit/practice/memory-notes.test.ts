import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { appendMemoryNote } from '../../../dsh-plugin/core/practice/index.ts'
import { createScratch, writeFiles } from '../../support/scratch.ts'

const LATE = new Date(2026, 2, 1, 23, 59, 58)
let scratch, folder
beforeEach(() => {
  scratch = createScratch({ 'README.md': 'Hello' })
  folder = join(scratch.dshHome, 'sessions/memory')
})
afterEach(() => scratch.remove())

test("a note is one line after what the local day's file holds, naming session and project", () => {
  writeFiles(folder, { '2026-03-01-sessions.md': '# Earlier\n' })
  appendMemoryNote(scratch.homes, 'sessions', { id: 'one', cwd: join(scratch.project, 'src') }, LATE)
  appendMemoryNote(scratch.homes, 'sessions', { id: 'two', parentSession: 'one', cwd: '/odd\nname' }, LATE)
  expect(readdirSync(folder)).toEqual(['2026-03-01-sessions.md'])
  expect(readFileSync(join(folder, '2026-03-01-sessions.md'), 'utf8')).toBe(
    `# Earlier\n- 23:59:58 session one ended in ${scratch.project}\n- 23:59:58 session two (from one) ended in /odd name\n`,
  )
})

test('a note is never written through a link', () => {
  mkdirSync(folder, { recursive: true })
  symlinkSync(join(scratch.project, 'README.md'), join(folder, '2026-03-01-compaction.md'))
  expect(() => appendMemoryNote(scratch.homes, 'compaction', { id: 'one' }, LATE)).toThrow('ELOOP')
  expect(readFileSync(join(scratch.project, 'README.md'), 'utf8')).toBe('Hello')
})
