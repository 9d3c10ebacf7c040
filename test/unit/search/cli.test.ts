import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { createScratch, writeFiles } from '../../support/scratch.ts'

const scratch = createScratch({ '.gitignore': 'dist', 'src/pay.ts': '', 'dist/pay.js': '', 'node_modules/pay': '' })
afterAll(scratch.remove)

const json = (...args) => JSON.parse(scratch.bridle(['search', '--json', ...args]).stdout)
const names = (...args) => json(...args).hits.map(({ name }) => name)

test("it prints the tool's value, ignored files included", () => {
  expect(json('pay')).toEqual({
    hits: ['src/pay.ts', 'dist/pay.js'].map((path) => ({
      path: join(scratch.project, path),
      name: path.split('/')[1],
      isDir: false,
    })),
    truncated: false,
    backend: 'builtin',
    roots: [scratch.project],
  })
  expect(names('pay', '--noise')).toContain('pay')
})

test('people get one path a line, and remarks on standard error', () => {
  expect(scratch.bridle(['search', 'pay', '--limit', '1'])).toMatchObject({
    status: 0,
    stdout: `${join(scratch.project, 'src/pay.ts')}\n`,
    stderr: expect.stringContaining('More files match'),
  })
})

test('--root indexes any folder', () => {
  writeFiles(scratch.home, { '文档/pay.pdf': '' })
  expect(names('pay', '--root', '~/文档')).toEqual(['pay.pdf'])
  expect(names('pay', '--root', 'dist')).toEqual(['pay.js'])
})

test('it follows a switch of branch', () => {
  scratch.git('switch', '-qc', 'other')
  scratch.git('mv', 'src', 'lib')
  scratch.git('commit', '-qm', 'Move')
  expect([names('lib/pay'), names('src/pay')]).toEqual([['pay.ts'], []])
  scratch.git('switch', '-q', 'main')
  expect([names('lib/pay'), names('src/pay')]).toEqual([[], ['pay.ts']])
})

test.each([
  [['pay', '--root', 'missing'], 'is not a folder'],
  [['pay', '--limit', '0'], 'whole number'],
  [['pay', '--content'], 'needs Everything'],
  [['*.ts ext:md'], 'does not understand ext:md'],
])('%j fails with the cause', (args, cause) => {
  expect(scratch.bridle(['search', ...args])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(cause),
  })
})
