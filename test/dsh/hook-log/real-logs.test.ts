import { dirname } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { LogReader } from '../../../dsh-plugin/core/hook-log/index.ts'
import { HOSTS, startDsh } from '../../support/dsh.ts'
import { bash, call } from '../../support/model.ts'
import { stockHooks } from './stock-hooks.ts'

const ASK = `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"ask","permissionDecisionReason":"Sure?"}}'`
// Each hook complains with the id of the call that it was given, so the log says which link is right.
const NAME_THE_CALL = `grep -o '"tool_use_id":"[^"]*' | cut -d'"' -f4 >&2`
const read = (file_path) => call('read', { file_path })

describe.each(HOSTS)('logs that DSH $name writes', (host) => {
  let dsh
  beforeAll(async () => {
    dsh = await startDsh(host, { files: { 'a.txt': 'A\n', 'b.txt': 'B\n' }, profiles: ['headless', 'web'] })
  })
  afterAll(() => dsh.stop())

  const logOf = (id) => dsh.logFiles().findLast((file) => file.includes(id))
  function rowsOf(id = dsh.model.requests[0].sessionId) {
    const { stdout, stderr, status } = dsh.scratch.bridle(['log', '--json', dirname(logOf(id))])
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
    return stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line))
  }
  const stock = (rows) => rows.filter(({ handlerId }) => !handlerId.startsWith('bridle:'))

  test('Claude Code hooks and our guard are each linked to the call that they judged, parallel ones included', async () => {
    const patch = stockHooks(dsh.scratch, 'claude-code', {
      UserPromptSubmit: [[undefined, 'true']],
      PreToolUse: [
        ['read', NAME_THE_CALL],
        ['bash', 'no-such-program'],
      ],
      PostToolUse: [['read', NAME_THE_CALL]],
    })
    dsh.model.play(
      [read('a.txt'), call('glob', { pattern: '*.txt' }), read('b.txt'), read('absent')],
      bash('echo hi'),
      bash('git reset --hard'),
    )
    await dsh.headless('Read and reset', { patch })

    const rows = rowsOf()
    expect(rows).toHaveLength(
      dsh.events(dsh.model.last().sessionId).filter(({ type }) => type === 'hook/result').length,
    )
    const reads = stock(rows).filter(({ tool }) => tool === 'read')
    expect(reads).toHaveLength(6)
    expect(reads.map(({ callId }) => callId)).toEqual(reads.map(({ reason }) => reason))
    expect(reads.at(-1)).toMatchObject({ point: 'PostToolUse', target: 'absent', outcome: 'error' })
    expect(stock(rows).at(-1)).toMatchObject({ target: 'echo hi', exitCode: 127, outcome: 'ok', warning: 'failed' })
    expect(rows.at(-1)).toMatchObject({
      rule: 'block-destructive-command',
      decision: 'deny',
      target: 'git reset --hard',
      outcome: 'error',
      reason: expect.stringContaining('git reset --hard'),
    })
  })

  test('Codex hooks on calls nested in run_code are linked to the nested call', async () => {
    const patch = stockHooks(dsh.scratch, 'codex', {
      PreToolUse: [
        ['read', NAME_THE_CALL],
        ['bash', 'echo Not today >&2; exit 2'],
      ],
      PostToolUse: [['read|run_code', NAME_THE_CALL]],
    })
    const code = `await Promise.all(['a.txt', 'b.txt', 'a.txt'].map((file_path) => tools.read({ file_path })))
      await tools.bash({ command: 'echo hi', description: 'Greet' }).catch(() => {})`
    dsh.model.play(call('run_code', { description: 'Read them', code }))
    await dsh.headless('Use code', { patch, env: host.codeMode })

    const rows = stock(rowsOf())
    const named = rows.filter(({ tool }) => tool !== 'bash')
    expect(named).toHaveLength(7)
    expect(named.map(({ callId }) => callId)).toEqual(named.map(({ reason }) => reason))
    expect(rows.find(({ tool }) => tool === 'bash')).toMatchObject({
      handlerId: expect.stringMatching(/^codex:/),
      decision: 'block',
      exitCode: 2,
      reason: 'Not today',
      target: 'echo hi',
    })
  })

  test('a waiting approval shows at once, a compaction is a row, and a fork has only its own rows', async () => {
    const web = await dsh.web({ patch: stockHooks(dsh.scratch, 'claude-code', { PreToolUse: [['bash', ASK]] }) })
    async function run(id, command, outcome) {
      dsh.model.play(bash(command), 'Done. '.repeat(500))
      const turn = web.prompt(id, command)
      const approval = await web.nextApproval()
      await expect.poll(async () => (await new LogReader(logOf(id)).read()).waitingFor).toBe('bash')
      await Promise.all([approval.answer(outcome), turn])
      await expect.poll(async () => (await new LogReader(logOf(id)).read()).turnOpen).toBe(false)
    }
    const parent = await web.create()
    await run(parent, 'echo parent', 'rejected')
    await web.command(parent, '/compact')
    const fork = await web.fork(parent)
    await run(fork, 'echo fork', 'allowed-once')
    await web.stop()

    expect(stock(rowsOf(parent))).toMatchObject([
      { target: 'echo parent', decision: 'ask', reason: 'Sure?', approval: 'rejected', outcome: 'error' },
    ])
    expect(stock(rowsOf(fork))).toMatchObject([{ target: 'echo fork', approval: 'allowed-once', outcome: 'ok' }])
    const reading = await new LogReader(logOf(parent)).read()
    expect(reading).toMatchObject({ title: 'Scripted session', turnOpen: false, waitingFor: undefined })
    expect(reading.entries.at(-1).row.kind).toBe('compaction')
  })

  test('a replayed hook gets the payload that it got from DSH', async () => {
    dsh.model.play(bash('echo 你好'))
    await dsh.headless('Greet', {
      patch: stockHooks(dsh.scratch, 'claude-code', { PostToolUse: [['bash', 'cat > live.json']] }),
    })
    const log = logOf(dsh.model.last().sessionId)
    const { stdout } = dsh.scratch.bridle([
      'replay',
      log,
      '--point',
      'PostToolUse',
      '--hook',
      'diff - live.json',
      '--json',
    ])
    expect(JSON.parse(stdout)).toMatchObject({ exitCode: 0, stdout: '', stderr: '' })
  })
})
