import { once } from 'node:events'
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { dirname, join } from 'node:path'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { repoPath } from '../../../scripts/repo.ts'
import { expand } from '../../cases/secrets.mjs'
import { startProcess } from '../../support/processes.ts'
import { createScratch } from '../../support/scratch.ts'
import { createLog } from './logs.ts'
import { freshFolder } from './read.ts'

const scratch = createScratch({ 'src/app.ts': 'export {}\n' })
afterAll(() => scratch.remove())

const SECRET = expand('{SECRET:github}')
const newLog = (header = {}) => createLog({ cwd: scratch.project, ...header }).turn()
const jsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))

function sampleLog() {
  const log = newLog().guarded('git reset --hard', 'deny', 'block-destructive-command', 'It discards work.')
  const id = log.step().call('bash', { command: `echo \u001B[2J ${SECRET}`, description: 'Print' })
  log.hook('PreToolUse', 'bash', { decision: 'ask' }).ask(id)('allowed-once').result(id, 'printed')
  log.step().invoke('Stop')
  return log.end().save(freshFolder())
}
const file = sampleLog()

test('--json gives a line for each hook result, for a file or its folder', () => {
  const { stdout, status } = scratch.bridle(['log', '--json', dirname(file)])
  const common = {
    time: expect.any(Number),
    turn: 1,
    point: 'PreToolUse',
    durationMs: expect.any(Number),
    tool: 'bash',
  }
  expect(jsonLines(stdout)).toMatchObject([
    {
      ...common,
      handlerId: 'bridle:block-destructive-command:call_1',
      decision: 'deny',
      callId: 'call_1',
      reason: 'It discards work.',
    },
    { ...common, handlerId: 'claude-code:PreToolUse:1', decision: 'ask', callId: 'call_2', approval: 'allowed-once' },
  ])
  expect(status).toBe(0)
  expect(scratch.bridle(['log', '--json', file]).stdout).toBe(stdout)
})

test('the timeline for people names silent failures, and holds no credential or terminal code', () => {
  const { stdout } = scratch.bridle(['log', file])
  expect(stdout).toMatch(/block-destructive-command +deny .* git reset --hard .*\n +It discards work/)
  expect(stdout).toContain('This hook has no result')
  expect(stdout).not.toContain(SECRET)
  expect(stdout).not.toContain('\u001B')
})

test('--summary and --raw give the same log in other forms', () => {
  expect(JSON.parse(scratch.bridle(['log', '--summary', '--json', file]).stdout).counts).toMatchObject({
    hooks: 3,
    calls: 2,
    denials: 1,
    asks: 1,
    warnings: 1,
  })
  expect(scratch.bridle(['log', '--summary', file]).stdout).toMatch(/PreToolUse +bash +1 +ask ×1 +0 ×1 +12 ms +12 ms/)
  const { stdout } = scratch.bridle(['log', '--raw', file])
  expect(jsonLines(stdout).map(({ type }) => type)).toEqual(
    expect.arrayContaining(['session', 'tool/call', 'hook/invoked', 'approval/decided', 'tool/result']),
  )
  expect(stdout).not.toContain(SECRET)
  expect(scratch.bridle(['log', '--raw', '--summary', file]).stderr).toContain('cannot be used with')
})

test.each([['--json'], ['--raw']])(
  'with %s, damage goes to stderr with exit 1, and the readable rows are printed',
  (mode) => {
    const damaged = newLog().guarded('one').guarded('two').guarded('three').end().save(freshFolder())
    const bytes = readFileSync(damaged)
    bytes[bytes.length >> 1] ^= 8
    writeFileSync(damaged, bytes)
    const { stdout, stderr, status } = scratch.bridle(['log', mode, damaged])
    expect(stdout).toContain('three')
    expect(stderr).toMatch(/Bytes \d+ to \d+ are damaged/)
    expect(status).toBe(1)
  },
)

test('--follow prints each decision once as it comes, and an ask again with its answer', async () => {
  const log = newLog().guarded('first')
  const live = log.save(freshFolder())
  const cli = [repoPath('dsh-plugin/dist/cli.js'), 'log', '--follow', '--json', live]
  const follower = startProcess(process.execPath, cli, { cwd: scratch.project, env: scratch.env })
  onTestFinished(async () => void (await follower.stop()))
  await follower.printed(/first/)
  const id = log.step().call('bash', { command: 'second' })
  const answer = log.guard(id, 'ask', 'confirm-git-push').ask(id)
  appendFileSync(live, log.take())
  await follower.printed(/second/)
  appendFileSync(live, answer('rejected').result(id).guarded('third').take())
  await follower.printed(/third.*\n/)
  expect(jsonLines(follower.output()).map(({ target, approval }) => [target, approval])).toEqual([
    ['first', undefined],
    ['second', 'unanswered'],
    ['second', 'rejected'],
    ['third', undefined],
  ])
})

test('--audit judges the calls that the guard never saw, in many sessions, and runs none', () => {
  const store = freshFolder()
  newLog({ id: 'old' })
    .title('Old')
    .bare('touch ran')
    .bare('git reset --hard')
    .bare('git checkout -- src/app.ts')
    .save(store)
  newLog({ id: 'new' }).guarded('git reset --hard', 'deny', 'block-destructive-command').save(store)
  scratch.write({ 'src/app.ts': '// unsaved\n' })
  expect(jsonLines(scratch.bridle(['log', '--audit', '--json', store]).stdout)).toMatchObject([
    {
      session: 'Old',
      target: 'git reset --hard',
      decision: 'deny',
      rule: 'block-destructive-command',
      dependsOnFiles: false,
    },
    { session: 'Old', target: 'git checkout -- src/app.ts', decision: 'ask', dependsOnFiles: true },
  ])
  expect(scratch.bridle(['log', '--audit', store]).stdout).toMatch(/depends on today's files[^]*did not see: 3/)
  expect(existsSync(join(scratch.project, 'ran'))).toBe(false)
})

test('--audit judges a call in the folder that its session had moved to', () => {
  const log = newLog()
    .bare('git checkout -- app.ts')
    .event('working-directory/change', { cwd: join(scratch.project, 'src') })
  scratch.write({ 'src/app.ts': '// unsaved\n' })
  const { stdout } = scratch.bridle([
    'log',
    '--audit',
    '--json',
    log.bare('git checkout -- app.ts').save(freshFolder()),
  ])
  expect(jsonLines(stdout)).toMatchObject([{ callId: 'call_2', decision: 'ask' }])
})

const replay = (...args) => JSON.parse(scratch.bridle(['replay', '--json', file, ...args]).stdout)
scratch.write({
  'hook.cjs': `const input = require('fs').readFileSync(0, 'utf8'); require('fs').writeFileSync('seen.json', input)
    console.log(input); console.error('refused'); process.exit(2)`,
})

test('replay gives the hook the call as it was made, and shows its answer masked', () => {
  const result = replay('--hook', 'node hook.cjs')
  expect(result).toMatchObject({ callId: 'call_2', exitCode: 2, stderr: 'refused\n', timedOut: false })
  expect(result.stdout).toContain('[masked')
  expect(JSON.parse(readFileSync(join(scratch.project, 'seen.json'), 'utf8'))).toEqual({
    session_id: 'session-1',
    transcript_path: file,
    cwd: scratch.project,
    hook_event_name: 'PreToolUse',
    tool_name: 'bash',
    tool_input: { command: `echo \u001B[2J ${SECRET}`, description: 'Print' },
    tool_use_id: 'call_2',
  })
})

test('replay takes a call id, the later hook point and the other dialect', () => {
  const { stdout } = replay('call_1', '--hook', 'node hook.cjs', '--point', 'PostToolUse', '--dialect', 'codex')
  expect(JSON.parse(stdout)).toMatchObject({
    turn_id: '1',
    tool_input: { command: 'git reset --hard' },
    tool_response: 'It discards work.',
  })
})

test('replay explains a hook that fails or hangs, and a call that is not there', () => {
  expect(scratch.bridle(['replay', file, '--hook', 'exit 1']).stdout).toContain('DSH would go on as if it had passed')
  expect(replay('--hook', 'node -e "setTimeout(() => {}, 20000)"', '--timeout', '0.2')).toMatchObject({
    timedOut: true,
    exitCode: null,
  })
  expect(scratch.bridle(['replay', file, 'nope', '--hook', 'exit 0'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('id nope'),
  })
})

test.each([
  ['a timeout', '2', undefined, { code: 0, output: expect.stringContaining('timed out') }],
  ['Ctrl+C', '60', 'SIGINT', { code: 130 }],
])("%s ends the hook's children too", async (_, seconds, signal, outcome) => {
  // The child holds a connection for as long as it lives.
  const server = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  const hook = `sleep 300 3<>/dev/tcp/127.0.0.1/${server.address().port} & wait`
  const cli = [repoPath('dsh-plugin/dist/cli.js'), 'replay', file, '--hook', hook, '--timeout', seconds]
  const { child, finished } = startProcess(process.execPath, cli, { cwd: scratch.project, env: scratch.env })
  const [connection] = await once(server, 'connection')
  if (signal) child.kill(signal)
  await once(connection.resume(), 'close')
  expect(await finished()).toMatchObject(outcome)
})

test('a hook that leaves a background job still blocks, and one that prints without end is stopped', () => {
  const result = replay('--hook', 'sleep 300 & echo $!; exit 2')
  process.kill(Number.parseInt(result.stdout))
  expect(result).toMatchObject({ exitCode: 2, timedOut: false })
  expect(scratch.bridle(['replay', file, '--hook', 'yes'])).toMatchObject({
    status: 1,
    stderr: 'bridle: The hook printed more than 16 MiB.\n',
  })
})
