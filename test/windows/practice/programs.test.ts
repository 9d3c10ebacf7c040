import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { repoPath } from '../../../scripts/repo.ts'
import { writeFiles } from '../../support/scratch.ts'
import { createWindowsScratch, windowsPath } from '../../support/wine.ts'
import { SAMPLE_PLUGIN } from '../../unit/practice/sample-plugin.ts'

const scratch = createWindowsScratch()
afterAll(() => scratch.remove())

test('on Windows a plugin is imported for pwsh, and a repeat changes nothing', () => {
  writeFiles(join(scratch.root, 'kit'), SAMPLE_PLUGIN)
  const adapt = () =>
    JSON.parse(
      scratch.node([windowsPath(repoPath('dsh-plugin/dist/cli.js')), 'adapt', '~\\kit', '--yes', '--json']).stdout,
    )
  expect(adapt().files).toContainEqual({ path: 'price-rules/reference/tax.md', action: 'create' })
  expect(readFileSync(join(scratch.root, '.dsh/skills/deploy/SKILL.md'), 'utf8')).toContain('with `pwsh`.')
  expect(adapt().files.map(({ action }) => action)).toEqual(Array(8).fill('unchanged'))
})

test('on Windows the MCP launcher starts a .cmd and passes its streams through', () => {
  writeFiles(scratch.root, { 'server.cmd': '@echo off\r\nset /p line=\r\necho %line% %1\r\n' })
  const launcher = windowsPath(repoPath('dsh-plugin/dist/mcp-launcher.cjs'))
  const result = scratch.node([launcher, 'server', '@scope/name@1.0.0'], { input: 'hello\r\n' })
  expect(result).toMatchObject({ status: 0, stdout: expect.stringMatching(/^hello "?@scope\/name@1\.0\.0/) })
})
