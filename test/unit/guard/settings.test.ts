import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { editSettings } from '../../../dsh-plugin/core/config/index.ts'
import {
  allowOnce,
  judgeCall,
  pauseRule,
  proposeExceptions,
  takeAllowance,
} from '../../../dsh-plugin/core/guard/index.ts'
import { expand } from '../../cases/secrets.mjs'
import { createScratch, writeFiles } from '../../support/scratch.ts'

let scratch
beforeEach(() => void (scratch = createScratch({ 'src/app.ts': '' })))
afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllEnvs()
  scratch.remove()
})

const context = (more?) => ({ homes: scratch.homes, workspace: scratch.project, ...more })
const bash = (command) => ({ tool: 'bash', arguments: { command } })
const judge = (command, more?) => judgeCall(bash(command), context(more))
const decisions = (...commands) => Promise.all(commands.map(async (command) => (await judge(command)).decision))

test('each rule can deny, ask or be off, and a doubtful case is only ever asked about', async () => {
  scratch.writeSettings('guard: { rules: { confirm-git-push: deny, block-dev-server: ask, require-git-mv: off } }')
  expect(await decisions('git push', 'npm run dev', 'mv src/app.ts a.ts', 'git stash drop')).toEqual([
    'deny',
    'ask',
    'allow',
    'ask',
  ])
})

test('a project may tighten and add places, but loosen nothing', async () => {
  scratch.write({
    '.dsh/bridle.yml': `guard:
  rules: { block-destructive-command: off, confirm-git-push: deny }
  exceptions: [{ rule: block-destructive-command, command: git reset --hard }]
  docPlaces: [./notes, 'team/*/PLAN.md']`,
  })
  expect(
    await decisions(
      'git reset --hard',
      'git push',
      'echo a > notes/a.md',
      'echo a > team/x/PLAN.md',
      'echo a > team/a.md',
    ),
  ).toEqual(['deny', 'deny', 'allow', 'allow', 'deny'])
})

test('an exception covers its own command or path, and nothing else in the call', async () => {
  scratch.writeSettings(`guard:
  exceptions:
    - { rule: confirm-git-push, command: git push origin * }
    - { rule: block-destructive-command, path: ~/.cache/app }`)
  expect(
    await decisions('git push origin x', 'git push fork x', 'git push origin x -f', 'git push origin x; git push'),
  ).toEqual(['allow', 'ask', 'deny', 'ask'])
  expect(
    await decisions('rm -rf ~/.cache/app/*', 'rm -rf ~/.cache', 'rm -rf ~/.cache/app ~/x', 'rm -rf ~/.cache/app/../b'),
  ).toEqual(['allow', 'deny', 'deny', 'deny'])
})

test('a rule of your own follows the command through wrappers and past options', async () => {
  scratch.writeSettings(
    'guard: { commands: [{ prefix: kubectl delete, mode: ask, name: cluster, reason: Ask ops. }, { prefix: git commit --no-verify }] }',
  )
  expect(await judge('cd x && sudo kubectl -n prod delete pod a')).toMatchObject({
    decision: 'ask',
    rule: 'cluster',
    reason: expect.stringContaining('Ask ops.'),
  })
  expect(
    await decisions('echo kubectl delete', 'kubectl get delete', 'git -C x commit -m a --no-verify', 'git commit -m a'),
  ).toEqual(['allow', 'allow', 'deny', 'allow'])
})

test.each([
  'git push -f origin x',
  'rm -rf ../other',
  'rm -rf "$(cat p)"',
  'echo a > NOTES.md',
  'npm run dev',
  expand('echo {SECRET:npm} > a.js'),
])('the proposed exceptions let by the call %#, and no other', async (command) => {
  const exceptions = await proposeExceptions(bash(command), context())
  expect(JSON.stringify(exceptions)).not.toContain('npm_')
  await editSettings(scratch.homes, ...exceptions.map((append) => ({ path: ['guard', 'exceptions'], append })))
  expect(
    await decisions(command, 'git push -f origin y', 'rm -rf ../else', 'rm -rf "$(cat q)"', 'echo a > B.md'),
  ).toEqual(['allow', 'deny', 'deny', 'ask', 'deny'])
})

test('a pause and an allowance run out, and an allowance is for one call in one project', async () => {
  const call = bash('git reset --hard')
  await allowOnce(scratch.homes, call, scratch.project)
  expect(await decisions('git reset --hard')).toEqual(['deny'])
  const take = (what = call, where = scratch.project) => takeAllowance(scratch.homes, what, where)
  expect([take(bash('git clean -f')), take(call, scratch.home), take(), take()]).toEqual([false, false, true, false])

  await allowOnce(scratch.homes, call, scratch.project)
  await pauseRule(scratch.homes, 'block-destructive-command', 5)
  expect(await decisions('git reset --hard', 'git push -f')).toEqual(['allow', 'ask'])
  vi.setSystemTime(Date.now() + 61 * 60_000)
  expect([...(await decisions('git reset --hard')), take()]).toEqual(['deny', false])
})

test('git is started only when the answer depends on it, and its failure is asked about', async () => {
  writeFiles(scratch.project, { 'node_modules/a/b.js': '' })
  vi.stubEnv('PATH', '')
  expect(
    await decisions(
      'git status && git checkout main',
      'git add src/app.ts',
      'rm -rf node_modules dist',
      'git checkout .; git reset --hard',
    ),
  ).toEqual(['allow', 'allow', 'allow', 'deny'])
  expect(await judge('git checkout .')).toMatchObject({
    decision: 'ask',
    rule: 'unreadable-call',
    dependsOnFiles: true,
  })
  expect(await judge('git reset --hard')).toMatchObject({ dependsOnFiles: false })
})

test('without a repository, whatever a folder holds is uncommitted', async () => {
  const workspace = join(scratch.root, 'plain')
  writeFiles(workspace, { 'src/a.py': '', 'build/a': '' })
  expect([
    (await judge('rm -rf src', { workspace })).decision,
    (await judge('rm -rf build', { workspace })).decision,
  ]).toEqual(['ask', 'allow'])
})

test('on macOS, letter case does not hide the workspace or its history', async () => {
  const onMac = async (command) => (await judge(command, { platform: 'darwin', workspace: '/Users/dev/App' })).decision
  expect([
    await onMac('rm -rf /users/dev/app/dist'),
    await onMac('rm -rf .GIT'),
    await onMac('rm -rf /private/tmp/x'),
  ]).toEqual(['allow', 'deny', 'allow'])
})

test('bridle check answers each line in order, a bad one too, and takes a command as an argument', () => {
  const lines = `\uFEFF${JSON.stringify(bash('ls'))}\r\n\r\nnonsense\n${JSON.stringify({ tool: 'pwsh', arguments: { command: 'rm -r C:\\ws\\app' } })}`
  const { stdout, status } = scratch.bridle(
    ['check', '--json', '--workspace', 'C:\\ws\\app', '--home', 'C:\\Users\\dev'],
    lines,
  )
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { decision: 'allow', rule: null, reason: null },
    { decision: 'ask', rule: 'unreadable-call', reason: expect.stringContaining('Line 3') },
    { decision: 'deny', rule: 'block-destructive-command', reason: expect.stringContaining('whole workspace') },
  ])
  expect(status).toBe(1)
  expect(scratch.bridle(['check', 'git push']).stdout).toMatch(/^ask \(confirm-git-push\): /)
})
