import { afterAll, expect, test } from 'vitest'
import { repoPath } from '../../scripts/repo.ts'
import { createWindowsScratch, windowsPath } from '../support/wine.ts'

const scratch = createWindowsScratch()
afterAll(scratch.remove)

test('the Windows Node runs in a scratch home and reads its input', () => {
  const script = `JSON.stringify([process.platform, process.cwd(), os.homedir(), fs.readFileSync(0, 'utf8')])`
  const home = windowsPath(scratch.root)
  expect(JSON.parse(scratch.node(['-p', script], { input: '你好' }).stdout)).toEqual(['win32', home, home, '你好'])
})

test('the command line starts on Windows', () => {
  expect(scratch.node([windowsPath(repoPath('dsh-plugin/dist/cli.js')), '--version'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^\d+\.\d+/),
  })
})
