import { describe, expect, test } from 'vitest'
import { countUnguarded, summarizeHooks } from '../../../dsh-plugin/core/hook-log/index.ts'
import { createLog } from './logs.ts'
import { freshFolder, read, rowsOf } from './read.ts'

const links = (rows) => rows.map(({ point, target }) => `${point} ${target}`)

describe.each([0, 1, 2, 3, 4].flatMap((version) => [false, true].map((plain) => ({ version, plain }))))(
  'format $version, plain: $plain',
  ({ version, plain }) => {
    test('a hook is joined to its call, approval and outcome', async () => {
      const log = createLog({ version }).turn()
      const id = log.call('bash', { command: 'git push' })
      log.hook('PreToolUse', 'bash', { decision: 'ask' }).ask(id, '需要确认')('rejected').result(id, 'No', true).end()
      expect(await rowsOf(log, { plain })).toMatchObject([
        {
          turn: 1,
          hook: 'bash',
          decision: 'ask',
          tool: 'bash',
          callId: id,
          target: 'git push',
          reason: '需要确认',
          approval: 'rejected',
          outcome: 'error',
        },
      ])
    })

    test("nested calls get their own hooks, even when a result is logged inside the next call's hook", async () => {
      const log = createLog({ version }).turn()
      const root = log.call('run_code', { description: 'script' })
      const [a, b] = ['a', 'b'].map((file_path) => {
        const nested = log.nested(root, 'read', { file_path })
        log.hook('PreToolUse', 'read')
        return nested
      })
      const finishHookOfB = log.hook('PostToolUse', 'read').invoke('PostToolUse', 'read')
      a.finish()
      finishHookOfB()
      b.finish().hook('PostToolUse').result(root).end()
      const rows = await rowsOf(log, { plain })
      expect(links(rows)).toEqual([
        'PreToolUse a',
        'PreToolUse b',
        'PostToolUse a',
        'PostToolUse b',
        'PostToolUse script',
      ])
      expect(rows.map(({ nested }) => nested)).toEqual([true, true, true, true, undefined])
    })
  },
)

test('parallel calls are told apart where a hook matched only some of them', async () => {
  const log = createLog().turn()
  const a = log.call('read', { file_path: 'a' })
  const b = log.call('grep', { pattern: 'b', path: 'src' })
  const c = log.hook('PreToolUse', 'grep').call('read', { file_path: 'c' })
  log.result(a).hook('PostToolUse', 'grep').result(b).result(c).end()
  expect(links(await rowsOf(log))).toEqual(['undefined a', 'PreToolUse b', 'undefined c', 'PostToolUse b'])
})

test("our guard's record finds its call by id, wherever it stands", async () => {
  const log = createLog().turn()
  const first = log.call('bash', { command: 'first' })
  log.call('bash', { command: 'second' })
  expect((await rowsOf(log.guard(first, 'deny', 'block-dev-server', 'Why'))).at(-1)).toMatchObject({
    source: 'bridle',
    hook: 'block-dev-server',
    target: 'first',
    reason: 'Why',
  })
})

test('a handler counter that restarts with the process pairs nothing wrongly', async () => {
  const log = createLog().turn()
  log.invoke('Stop', undefined, 'claude-code:Stop:1')
  log.end().turn().invoke('Stop', undefined, 'claude-code:Stop:1')({ decision: 'block' })
  expect(await rowsOf(log)).toMatchObject([
    { turn: 1, warning: 'no-result' },
    { turn: 2, decision: 'block' },
  ])
})

test("a result's error flag is its own, whatever its text and metadata hold", async () => {
  const log = createLog().turn()
  log.result(log.call('mcp', {}), '"isError":true,"id":"', false, { isError: true })
  log.result(log.call('mcp', {}), '"isError":false,"id":"', true, { isError: false })
  expect((await rowsOf(log)).map(({ outcome }) => outcome)).toEqual(['ok', 'error'])
})

test.each([
  ['failed', { exitCode: 1, stderrSummary: 'BLOCKED: not on main' }, false],
  ['failed', { exitCode: undefined }, false],
  ['complained', { stderrSummary: 'console.log left behind' }, false],
  ['ignored', { decision: 'stop' }, false],
  [undefined, { decision: 'block', exitCode: 2, stderrSummary: 'No' }, true],
  [undefined, {}, false],
])('the warning is %s for the result %j', async (warning, result, isError) => {
  const log = createLog().turn()
  const id = log.call('bash', { command: 'ls' })
  const [row] = await rowsOf(log.hook('PreToolUse', 'bash', result).result(id, '', isError))
  expect(row.warning).toBe(warning)
})

test('a hook without a result is a failure only once it cannot still be running', async () => {
  function startedAt(createdAt) {
    const log = createLog({ createdAt }).turn()
    log.invoke('Stop')
    return rowsOf(log)
  }
  expect((await startedAt(Date.now()))[0].warning).toBeUndefined()
  expect((await startedAt(Date.now() - 3_600_000))[0].warning).toBe('no-result')
})

test('a failed hook is no silent failure when another one stopped the call', async () => {
  const log = createLog().turn()
  const id = log.call('bash', { command: 'ls' })
  log.hook('PreToolUse', 'bash', { exitCode: 1 }).hook('PreToolUse', 'bash', { decision: 'block' }).result(id, '', true)
  expect((await rowsOf(log)).map(({ hook, warning }) => [hook, warning])).toEqual([
    ['bash', undefined],
    ['bash #2', undefined],
  ])
})

test('a session is unguarded when it ran commands or edits, and no PreToolUse hook saw a call', async () => {
  const unguarded = async (log) => countUnguarded((await read(log.save(freshFolder()))).entries)
  expect(await unguarded(createLog().turn().bare('ls').bare('pwd'))).toBe(2)
  expect(await unguarded(createLog().turn().bare('ls').guarded('pwd'))).toBe(0)
  const onlyReads = createLog().turn()
  expect(await unguarded(onlyReads.result(onlyReads.call('read', { file_path: 'a' })))).toBe(0)
})

test('the summary has decisions, exit codes and percentiles for each hook', async () => {
  const log = createLog().turn()
  for (let durationMs = 100; durationMs > 0; durationMs--)
    log
      .step()
      .hook('Stop', undefined, durationMs % 10 ? { durationMs } : { durationMs, decision: 'block', exitCode: 2 })
  expect(summarizeHooks((await read(log.guarded('ls').save(freshFolder()))).entries)).toMatchObject([
    { point: 'Stop', runs: 100, decisions: { pass: 90, block: 10 }, exitCodes: { 0: 90, 2: 10 }, p50Ms: 50, p95Ms: 95 },
    { hook: 'guard', runs: 1 },
  ])
})
