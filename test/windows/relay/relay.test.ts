import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { repoPath } from '../../../scripts/repo.ts'
import { buildStorm, UNHARMED } from '../../support/relay-stress/index.ts'
import { oldQueue, oldTask } from '../../support/relay.ts'
import { writeFiles } from '../../support/scratch.ts'
import { createWindowsScratch, windowsPath } from '../../support/wine.ts'

const windows = createWindowsScratch()
afterAll(() => windows.remove())

function task(folder, ...args) {
  const cli = windowsPath(repoPath('dsh-plugin/dist/cli.js'))
  const { stdout, stderr } = windows.node([cli, 'task', ...args, '--json'], { cwd: join(windows.root, folder) })
  expect(stderr).toBe('')
  return JSON.parse(stdout)
}

test('on Windows a UTF-16 queue.json is imported, and a worktree shares its project in any letter case', () => {
  const main = windowsPath(join(windows.root, 'Shop'))
  mkdirSync(join(windows.root, 'Shop'))
  writeFiles(windows.root, {
    'Shop/.git/worktrees/fix/commondir': '../..\n',
    'fix/.git': `gitdir: ${main.toLowerCase().replaceAll('\\', '/')}/.git/worktrees/fix\r\n`,
    '.dsh/task-relay/queue.json': Buffer.from(`\uFEFF${JSON.stringify(oldQueue([oldTask(1)]))}`, 'utf16le'),
  })
  const { id, project } = task('Shop', 'push', '修复 "登录" & more')
  expect(project).toBe(main)
  expect(task('fix', 'claim')).toMatchObject({ id, title: '修复 "登录" & more' })
  expect(task('fix', 'list').map(({ status }) => status)).toEqual(['claimed', 'open'])
})

test('on Windows, processes that are killed at random lose no write and never share a task', () => {
  const { stdout, stderr } = windows.node([windowsPath(buildStorm(join(windows.root, 'storm'))), '4', '600', '6'])
  expect(stderr).toBe('')
  expect(JSON.parse(stdout)).toMatchObject(UNHARMED)
})
