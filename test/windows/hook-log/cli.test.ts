import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { repoPath } from '../../../scripts/repo.ts'
import { createWindowsScratch, windowsPath } from '../../support/wine.ts'
import { createLog } from '../../unit/hook-log/logs.ts'

const scratch = createWindowsScratch()
afterAll(() => scratch.remove())

const bridle = (...args) => scratch.node([windowsPath(repoPath('dsh-plugin/dist/cli.js')), ...args])
const log = createLog({ cwd: windowsPath(scratch.root) })
  .turn()
  .guarded('dir 文档')
log
  .result(log.step().call('pwsh', { command: 'git reset --hard' }))
  .end()
  .save(scratch.root)
const folder = windowsPath(join(scratch.root, 'session-1'))

test('a compressed log is read and audited on Windows', () => {
  expect(JSON.parse(bridle('log', '--json', folder).stdout)).toMatchObject({ target: 'dir 文档', decision: 'pass' })
  expect(JSON.parse(bridle('log', '--audit', '--json', folder).stdout)).toMatchObject({
    tool: 'pwsh',
    decision: 'deny',
  })
})

test("replay keeps a hook's exit code 2 on Windows", () => {
  const { stdout, stderr } = bridle('replay', folder, '--json', '--hook', 'echo refused 1>&2 & exit 2')
  expect(stderr).toBe('')
  expect(JSON.parse(stdout)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('refused') })
})
