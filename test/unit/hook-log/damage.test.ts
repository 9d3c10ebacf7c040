import fc from 'fast-check'
import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createLog, frame } from './logs.ts'
import { fileWith, read, rowsIn } from './read.ts'

/** Parallel calls and stock hooks, with a frame for each record: a gap can fall between any two. */
function busyLog() {
  const log = createLog()
  for (let turn = 1; turn <= 3; turn++) {
    log.turn().hook('UserPromptSubmit')
    const reads = ['a', 'b', 'c'].map((name) => {
      const id = log.call('read', { file_path: `${name}${turn}.ts` })
      log.guard(id).hook('PreToolUse', 'read')
      return id
    })
    for (const id of reads) log.hook('PostToolUse', 'read', { stderrSummary: id }).result(id)
    const push = log.step().call('bash', { command: `git push ${turn}` })
    log
      .hook('PreToolUse', 'bash', { decision: 'ask' })
      .ask(push)(turn % 2 ? 'rejected' : 'allowed-once')
      .result(push)
    log.guarded(`git reset --hard ${turn}`, 'deny', 'block-destructive-command', 'No.').end()
  }
  return log
    .text()
    .split(/(?<=\n)/)
    .map(frame)
}

const FACTS = [
  'time',
  'turn',
  'point',
  'decision',
  'durationMs',
  'exitCode',
  'reason',
  'tool',
  'callId',
  'target',
  'outcome',
  'approval',
]
const results = (rows) => rows.filter(({ decision }) => decision)

test('1,000 random bit flips and cuts give no wrong row, lose only their own frame, and never pass unnoticed', async () => {
  const whole = Buffer.concat(busyLog())
  const file = fileWith(whole)
  const truth = new Map(results(rowsIn(await read(file))).map((row) => [row.handlerId, row]))
  const position = fc.noBias(fc.integer({ min: 0, max: whole.length - 1 }))
  const numRuns = Math.max(1000, fc.readConfigureGlobal().numRuns)

  async function check(at, bit, cut) {
    const bytes = Buffer.from(cut ? whole.subarray(0, at) : whole)
    if (!cut) bytes[at] ^= 1 << bit
    writeFileSync(file, bytes)
    const rows = rowsIn(await read(file))
    const wrong = results(rows).flatMap((row) =>
      FACTS.filter((fact) => ![undefined, 'unanswered', truth.get(row.handlerId)[fact]].includes(row[fact])),
    )
    expect(wrong).toEqual([])
    if (cut) return
    expect(results(rows).length).toBeGreaterThanOrEqual(truth.size - 1)
    if (!rows.some(({ gap }) => gap)) expect(results(rows)).toEqual([...truth.values()])
    expect(rows.filter(({ warning }) => warning === 'no-result')).toEqual([])
  }
  await fc.assert(fc.asyncProperty(position, fc.nat(7), fc.boolean(), check), { numRuns })
})

test('a damaged frame is a gap with its place in the file, and the rows after it are read', async () => {
  const frames = createLog().turn().guarded('one').guarded('two').guarded('three').end().frames()
  frames[5][20] ^= 1
  const start = Buffer.concat(frames.slice(0, 5)).length
  expect(rowsIn(await read(fileWith(Buffer.concat(frames))))).toMatchObject([
    { target: 'one' },
    { gap: { start, end: start + frames[5].length, cause: 'damaged' } },
    { target: 'three' },
  ])
})

test('a log whose header is damaged still gives its rows', async () => {
  const bytes = createLog().turn().guarded('ls').end().take()
  bytes[0] ^= 1
  expect(rowsIn(await read(fileWith(bytes)))).toMatchObject([{ kind: 'gap' }, { target: 'ls' }])
})

test('the whole blocks of a torn last frame are salvaged, and marked unverified', async () => {
  const log = createLog().turn().guarded('before')
  const head = log.take()
  const hashes = Array.from({ length: 6000 }, (_, index) => createHash('sha256').update(`${index}`).digest('hex'))
  const last = frame(log.guarded('salvaged').bare(hashes.join('')).guarded('lost').text())
  const rows = rowsIn(await read(fileWith(Buffer.concat([head, last.subarray(0, last.length * 0.8)]))))
  expect(rows).toMatchObject([
    { target: 'before', unverified: undefined },
    { target: 'salvaged', unverified: true },
    { gap: { start: head.length, cause: 'torn' } },
  ])
})

test('in a plain log a broken line is a gap of its own bytes, and an unfinished last line is torn', async () => {
  const log = createLog().turn().guarded('one')
  const head = log.text()
  log.take()
  const text = `${head}{"type":"assistant/chunk","seq\ngarbage\n${log.guarded('two').text()}{"type":"hook/res`
  expect(rowsIn(await read(fileWith(text, 'session.v4.jsonl')))).toMatchObject([
    { target: 'one' },
    { gap: { start: head.length, end: head.length + 39, cause: 'damaged' } },
    { target: 'two' },
    { gap: { cause: 'torn' } },
  ])
})

test('records of any shape never throw, and every hook result among them is a row', async () => {
  const type = fc.constantFrom(
    'tool/call',
    'tool/result',
    'tool/ptc-dispatch',
    'hook/invoked',
    'hook/result',
    'approval/asked',
    'approval/decided',
    'turn/start',
    'session/title',
    'constructor',
  )
  const member = fc.constantFrom(
    'turn',
    'callId',
    'name',
    'arguments',
    'message',
    'point',
    'handlerId',
    'decision',
    'id',
    'title',
    'stderrSummary',
  )
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom('PreToolUse', 'PostToolUse', 'bridle:guard:x', 'x'),
  )
  const records = fc.array(fc.tuple(type, fc.oneof(value, fc.dictionary(member, value))))
  const file = fileWith('', 'session.v4.jsonl')
  await fc.assert(
    fc.asyncProperty(records, async (list) => {
      const log = createLog()
      for (const [name, data] of list) log.event(name, data)
      writeFileSync(file, log.text())
      const decided = rowsIn(await read(file)).filter(({ decision }) => decision !== undefined)
      expect(decided).toHaveLength(list.filter(([name]) => name === 'hook/result').length)
    }),
  )
})
