import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { isIgnored, listChanges, listTracked, literalPath, runGit } from '../../../dsh-plugin/core/git/index.ts'
import { createScratch } from '../../support/scratch.ts'

const scratch = createScratch({
  'a b/文.ts': 'one\n',
  '[id].ts': '',
  'i.ts': '',
  '.gitignore': '*.log\n',
  '.gitattributes': '*.ts filter=a=b diff=x\n',
})
afterAll(scratch.remove)

test('names come back as they are, and a literal path is no pattern', async () => {
  expect(await listTracked(scratch.project, ['a b'])).toEqual(['a b/文.ts'])
  expect(await listTracked(scratch.project, [literalPath('[id].ts')])).toEqual(['[id].ts'])
  expect([await isIgnored(scratch.project, 'x.log'), await isIgnored(scratch.project, 'x.ts')]).toEqual([true, false])
})

test('outside a repository the answer is no, and any other failure names its cause', async () => {
  expect(await listChanges(scratch.home, [])).toEqual([])
  await expect(runGit(scratch.project, ['log', 'no-such-branch'])).rejects.toThrow(/git log failed.*no-such-branch/s)
})

test('no program that the repository configures is started, and the index is left alone', async () => {
  const marker = join(scratch.root, 'ran')
  for (const key of ['core.fsmonitor', 'filter.a=b.clean', 'diff.external', 'diff.x.textconv'])
    scratch.git('config', key, `touch '${marker}'; cat`)
  scratch.git('config', 'filter.a=b.required', 'true')
  scratch.write({ 'a b/文.ts': 'two\n', 'i.ts': '' })
  const indexTime = () => statSync(join(scratch.project, '.git/index')).mtimeMs
  const before = indexTime()
  expect(await listChanges(scratch.project, [])).toEqual([{ path: 'a b/文.ts', staged: ' ', unstaged: 'M' }])
  expect(indexTime()).toBe(before)
  expect(await runGit(scratch.project, ['diff'])).toContain('+two')
  expect(existsSync(marker)).toBe(false)
})

test('a diff spells a Chinese name as it is', async () => {
  scratch.write({ 'a b/文.ts': 'three\n' })
  expect(await runGit(scratch.project, ['diff', '--no-prefix'])).toContain('+++ a b/文.ts')
})
