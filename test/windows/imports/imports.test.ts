import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { repoPath } from '../../../scripts/repo.ts'
import { createWindowsScratch, windowsPath } from '../../support/wine.ts'
import { CASES, expectCase, writeCase } from '../../unit/imports/layout.ts'

const scratch = createWindowsScratch()
afterAll(scratch.remove)

// One Windows process serves every row, since starting one takes longer than all of them.
const RESOLVE_EACH = `
import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
const { resolveImports } = await import(pathToFileURL(process.argv[1]))
console.log(JSON.stringify(JSON.parse(readFileSync(0, 'utf8')).map(({ home, cwd }) => {
  const { text, problems } = resolveImports({ home, dshHome: home + '\\\\.dsh' }, cwd)
  return { text, problems }
})))`

const typed = (id, path) => windowsPath(join(scratch.root, id, path)).replaceAll(' ', '\\ ')
const row = (id, text, has, problems) => ({
  id,
  files: {
    'project/AGENTS.md': text,
    'project/docs/a.md': 'MARK_A',
    'project/.env': 'MARK_NO',
    'project/LICENSE': 'MARK_NO',
    'other/b.md': 'MARK_NO',
  },
  has,
  lacks: ['MARK_NO'],
  problems,
})
const WINDOWS_CASES = [
  row('drive', `@${typed('drive', 'project/docs/a.md')}`, ['<file path="docs/a.md">'], []),
  row('small-drive', `@c${typed('small-drive', 'project/docs/a.md').slice(1)}`, ['<file path="docs/a.md">'], []),
  row('drive-outside', `@${typed('drive-outside', 'other/b.md')} @..\\other\\b.md`, [], ['outside-project']),
  row('letter-case', '@DOCS\\A.md @docs/a.md @license', ['MARK_A'], ['case-mismatch']),
  row('disguised-secret', '@.ENV @.env. @.env::$DATA', [], ['secret-file']),
  row('devices', '@NUL @CON @docs/COM1', [], []),
  {
    ...row('small-name', '', [], ['case-mismatch']),
    files: { 'project/agents.md': '@a.md', 'project/a.md': 'MARK_A' },
    has: ['MARK_A'],
  },
]

test('the cases hold on Windows, with drives, backslashes and letter case', () => {
  // Wine shows a Unix link as the folder that it leads to.
  const rows = [...CASES.filter(({ links }) => !links), ...WINDOWS_CASES]
  const sessions = rows.map((each) => {
    writeCase(join(scratch.root, each.id), each)
    const at = (path) => windowsPath(join(scratch.root, each.id, path))
    // The editor spells the drive in lower case.
    return { home: at('home'), cwd: at(each.cwd ?? 'project').replace('C:', 'c:') }
  })
  const engine = windowsPath(repoPath('dsh-plugin/core/imports/index.ts'))
  const { status, stdout, stderr } = scratch.node(['--input-type=module', '-e', RESOLVE_EACH, engine], {
    input: JSON.stringify(sessions),
  })
  expect(status, stderr).toBe(0)
  JSON.parse(stdout).forEach((result, index) => expectCase(rows[index], result))
})

test('bridle imports prints a Windows path with its line and column', () => {
  writeCase(join(scratch.root, 'cli'), {
    files: { 'project/AGENTS.md': '@文档\\a.md\r\n', 'project/文档/a.md': '\r\nSee @gone.md' },
  })
  const cli = windowsPath(repoPath('dsh-plugin/dist/cli.js'))
  const { status, stdout } = scratch.node([cli, 'imports'], { cwd: join(scratch.root, 'cli/project') })
  expect([status, stdout.split('\n')[0]]).toEqual([1, '文档\\a.md:2:5: error: 文档/gone.md does not exist. [missing]'])
})
