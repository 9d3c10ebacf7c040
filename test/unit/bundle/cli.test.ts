import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { expand } from '../../cases/secrets.mjs'
import { runBridle, writeProgram } from '../../support/bundle.ts'
import { createScratch, writeFiles } from '../../support/scratch.ts'

let scratch
beforeEach(() => void (scratch = createScratch()))
afterEach(() => scratch.remove())

test.each([
  [['install', '--profile', 'wbe'], 'There is no profile "wbe". The profiles are: web, headless.'],
  [['install', '--profile', '../..'], 'There is no profile'],
  [['uninstall', '--profile', 'desktop'], 'Open DeepSeek Harness Desktop once'],
  [['install', '--features', 'guard,hooks'], 'There is no feature "hooks"'],
  [['doctor', '--profile', 'wbe'], 'There is no profile'],
])('%j is refused before anything is written', async (args, message) => {
  expect(await runBridle(scratch, args)).toEqual({ code: 1, output: expect.stringContaining(message) })
  expect(existsSync(join(scratch.dshHome, 'bridle'))).toBe(false)
})

test('the doctor reports bad settings and a damaged queue, and keeps secrets and the home folder out', async () => {
  const key = expand('{SECRET:github}')
  const dsh = writeProgram(
    join(scratch.home, 'dsh'),
    `echo "Error: ${key} $MY_PASSWORD https://me:hunter2@registry.invalid/"; exit 1`,
  )
  scratch.writeSettings('imports:\n  maxDepth: deep\n')
  writeFiles(scratch.dshHome, { 'task-relay/relay.db': 'not a database'.repeat(100) })
  const { code, output } = await runBridle(scratch, ['doctor', '--profile', 'web', '--dsh', dsh], {
    env: { MY_PASSWORD: 'correct-horse' },
  })
  expect(output).toMatch(/Turned down ~\/dsh: It did not give its version: Error/)
  expect(output).toMatch(
    /\[NOT MET\] Bundle: not installed.*\[NOT MET\] Settings file.*line 2: imports.maxDepth.*\[NOT MET\] Task relay.*\[met\] Search/s,
  )
  for (const secret of [key, 'correct-horse', 'hunter2', scratch.home]) expect(output).not.toContain(secret)
  expect(code).toBe(1)
})

test('the doctor speaks Chinese, and its JSON does not', async () => {
  const env = { LANG: 'zh_CN.UTF-8' }
  expect((await runBridle(scratch, ['doctor', '--profile', 'web'], { env })).output).toContain(
    '[不满足] 插件包: 未安装',
  )
  const { sections } = JSON.parse((await runBridle(scratch, ['doctor', '--profile', 'web', '--json'], { env })).output)
  expect(sections[0].checks).toContainEqual(expect.objectContaining({ label: 'Bundle', state: 'not-met' }))
})
