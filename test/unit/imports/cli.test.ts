import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createScratch } from '../../support/scratch.ts'

function scratchWith(files) {
  const scratch = createScratch(files)
  onTestFinished(scratch.remove)
  return scratch
}

test('problems print as file:line:column, and an error fails the run', () => {
  const { status, stdout } = scratchWith({ 'AGENTS.md': '# Rules\nSee @gone.md and @a.md', 'a.md': 'A' }).bridle([
    'imports',
  ])
  expect([status, stdout]).toEqual([
    1,
    'AGENTS.md:2:5: error: gone.md does not exist. [missing]\nFiles imported: 1 (1 B of 128 KiB). Errors: 1. Warnings: 0.\n',
  ])
})

test('warnings pass, and the JSON holds the text, the files and the problems', () => {
  const { bridle, project } = scratchWith({ 'AGENTS.md': '@a.md @docs/', 'a.md': '说明', 'docs/b.md': '' })
  const { status, stdout } = bridle(['imports', '--json'])
  expect(status).toBe(0)
  expect(JSON.parse(stdout)).toMatchObject({
    text: bridle(['imports', '--text']).stdout.slice(0, -1),
    files: [
      { path: join(project, 'a.md'), status: 'loaded', bytes: 6 },
      { status: 'folder', bytes: 0 },
    ],
    problems: [{ code: 'folder', severity: 'warning', file: join(project, 'AGENTS.md'), line: 1, column: 7 }],
  })
})

test('instruction files further down are checked unless git ignores them, and add nothing to the text', () => {
  const { bridle, write } = scratchWith({ '.gitignore': 'build', 'AGENTS.md': '@a.md', 'a.md': 'A' })
  write({ '子包/deep/CLAUDE.md': '@gone.md @b.md', '子包/deep/b.md': 'MARK_B', 'build/AGENTS.md': '@gone.md' })
  const { text, problems } = JSON.parse(bridle(['imports', '--json']).stdout)
  expect(problems).toMatchObject([{ message: '子包/deep/gone.md does not exist.' }])
  expect(text).not.toContain('MARK_B')
  expect(bridle(['imports', '--no-nested']).status).toBe(0)
  expect(bridle(['imports', '子包/deep', '--text']).stdout).toContain('MARK_B')
})

test('a machine without git still gets its answer, and is told what was left out', () => {
  const scratch = scratchWith({ 'AGENTS.md': '@a.md', 'a.md': 'A' })
  scratch.env.PATH = scratch.home
  const { status, stdout, stderr } = scratch.bridle(['imports'])
  expect([status, stdout, stderr]).toEqual([
    0,
    expect.stringContaining('imported: 1'),
    expect.stringContaining('not checked'),
  ])
})

test('a bad setting and a bad folder are named', () => {
  const { bridle } = scratchWith({ '.dsh/bridle.yml': 'imports:\n  maxDepth: deep\n' })
  expect(bridle(['imports']).stderr).toMatch(/bridle\.yml:2:1: warning: imports\.maxDepth/)
  expect(bridle(['imports', 'nowhere'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not a folder'),
  })
})
