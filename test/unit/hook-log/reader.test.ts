import fc from 'fast-check'
import { randomBytes } from 'node:crypto'
import { appendFileSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { findSession, LogReader } from '../../../dsh-plugin/core/hook-log/index.ts'
import { writeFiles } from '../../support/scratch.ts'
import { createLog, START } from './logs.ts'
import { fileWith, freshFolder, read, rowsIn, rowsOf } from './read.ts'

const targets = (reading) => rowsIn(reading).map(({ target, gap }) => target ?? gap?.cause)
const session = (command, header = {}) => createLog(header).turn().guarded(command).end()

test('of the generations in a folder only the highest is read, also when it appears later', async () => {
  const parent = freshFolder()
  const reader = new LogReader(dirname(session('v0', { version: 0 }).save(parent)))
  session('v2', { version: 2 }).save(parent, { plain: true })
  expect(targets(await reader.read())).toEqual(['v2'])
  session('v4').save(parent)
  expect(targets(await reader.read())).toEqual(['v4'])
})

test('a fork in format 0 leaves out its seed, and keeps the title', async () => {
  const log = createLog({ version: 0, seedLength: 9 }).turn().title('Parent').guarded('inherited').end()
  const reading = await read(log.turn().guarded('own').end().save(freshFolder()))
  expect([reading.title, ...targets(reading)]).toEqual(['Parent', 'own'])
})

test('a fork of a fork owns what follows the last inherited marker, through a resume', async () => {
  const log = createLog({ isSeeded: true }).turn().guarded('grandparent').event('session/end-seed', { inherited: true })
  log.turn().guarded('parent').event('session/end-seed', { inherited: true }).turn().guarded('own').end()
  expect(await rowsOf(log.event('session/end-seed').turn().guarded('resumed'))).toMatchObject([
    { target: 'own' },
    { target: 'resumed' },
  ])
})

test("damage to a fork's marker does not hide its own rows", async () => {
  const log = createLog({ isSeeded: true }).wait(-5000).turn().guarded('inherited').flush()
  const marker = log.batches.length - 1
  const frames = log.event('session/end-seed', { inherited: true }).flush().wait(9000).turn().guarded('own').frames()
  frames[marker][15] ^= 1
  expect(targets(await read(fileWith(Buffer.concat(frames))))).toEqual(['damaged', 'own'])
})

test.each([
  ['a byte order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['blank lines and no last newline', (text) => `\n\n${text.replaceAll('\n', '\n\n').trimEnd()}`],
  ['members in another order', (text) => text.replace(/^\{("type":"[^"]+"),(.*)\}$/gm, '{$2, $1}')],
  ['spaces after the colons', (text) => text.replaceAll('{"type":"', '{"type": "')],
  ['unknown and packed rows', (text) => `${text}{"type":"text-chunks","seq0":3,"data":{}}\n{"type":"new/thing"}\n`],
  ['one frame from the zstd program', (text) => zstdCompressSync(text)],
])('a log with %s reads the same', async (_, resave) => {
  const log = createLog().turn().title('标题').guarded('git reset --hard', 'deny', 'rule', '原因').end()
  const reading = await read(fileWith(resave(log.text()), 'copy.log'))
  expect([reading.title, reading.header.createdAt]).toEqual(['标题', START])
  expect(rowsIn(reading)).toEqual(await rowsOf(log))
})

test.each([
  ['UTF-16', Buffer.from(`\uFEFF${session('ls').text()}`, 'utf16le'), /UTF-16/],
  ['prose', '# Notes\n\nNot a log.\n', /not a DSH session log/],
  ['other JSON lines', '{"level":"info"}\n{"level":"warn"}\n', /not a DSH session log/],
  ['a JSON document', '{\n  "name": "app"\n}\n', /not a DSH session log/],
  ['a newer format', session('ls', { version: 5 }).text(), /log format 5/],
])('%s is refused with its cause', async (_, content, message) => {
  await expect(read(fileWith(content, 'some.jsonl'))).rejects.toThrow(message)
})

test('a path without exactly one log says what is there', async () => {
  const folder = freshFolder()
  await expect(read(join(folder, 'absent'))).rejects.toThrow(/no file or folder/)
  await expect(read(folder)).rejects.toThrow(/no session log/)
  writeFiles(folder, { '.segments/sessions.sqlite': '' })
  await expect(read(folder)).rejects.toThrow(/SQLite/)
  for (const id of ['a', 'b']) session('ls', { id }).save(folder)
  await expect(read(folder)).rejects.toThrow(/holds 2 sessions/)
})

test('a session is found by its id, as DSH escapes it', () => {
  const dshHome = freshFolder()
  const file = session('ls', { id: 'a~002Fb' }).save(join(dshHome, 'sessions', '--ws--'))
  expect(findSession({ dshHome }, 'a/b')).toBe(dirname(file))
  expect(() => findSession({ dshHome }, 'other')).toThrow(/no log for the session other/)
})

test.each([false, true])('a log that grows by any pieces reads as it does whole (plain: %s)', async (plain) => {
  const log = createLog().turn().guarded('one')
  const id = log.step().call('bash', { command: '二' })
  log.hook('PreToolUse', 'bash', { decision: 'ask' }).flush().ask(id)('rejected').hook('PostToolUse').result(id).end()
  const bytes = plain ? Buffer.from(log.text()) : log.take()
  const file = fileWith(bytes, plain ? 'session.jsonl' : undefined)
  const whole = rowsIn(await read(file))
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(bytes.length), { maxLength: 8 }), async (cuts) => {
      const reader = new LogReader(file)
      for (const cut of cuts.toSorted((a, b) => a - b)) {
        writeFileSync(file, bytes.subarray(0, cut))
        await reader.read()
      }
      writeFileSync(file, bytes)
      expect(rowsIn(await reader.read())).toEqual(whole)
    }),
  )
})

test('a torn tail that DSH truncates and rewrites leaves no trace, and neither does a rolled-back frame', async () => {
  const log = createLog().turn().guarded('one')
  const file = log.save(freshFolder())
  const reader = new LogReader(file)
  const sound = statSync(file).size
  async function rewriteTail(bytes) {
    truncateSync(file, sound)
    appendFileSync(file, bytes)
    return targets(await reader.read())
  }
  expect(await rewriteTail(log.guarded('torn').take().subarray(0, 40))).toEqual(['one', 'torn'])
  expect(await rewriteTail(log.guarded('two').take())).toEqual(['one', 'two'])
  expect(await rewriteTail(log.guarded('three').guarded('four').take())).toEqual(['one', 'three', 'four'])
  expect(await rewriteTail('')).toEqual(['one'])
})

test.each([false, true])('a long log gives its newest rows first, and is left as it was (plain: %s)', async (plain) => {
  const log = createLog().turn()
  for (let index = 0; index < 300; index++) {
    const id = log.step().call('read', { file_path: `file-${index}` })
    log.hook('PreToolUse', 'read').flush().hook('PostToolUse', 'read').result(id, randomBytes(1500).toString('hex'))
  }
  const file = log.end().save(freshFolder(), { plain })
  const before = readFileSync(file)
  let newest = []
  const all = rowsIn(await new LogReader(file).read((preview) => (newest = rowsIn(preview))))
  expect(newest.length).toBeGreaterThan(20)
  expect(newest.length).toBeLessThan(all.length)
  expect(newest).toEqual(all.slice(-newest.length))
  expect(readFileSync(file).equals(before)).toBe(true)
})

test('a session waits while an approval of its open step has no answer', async () => {
  const log = createLog().turn()
  const answer = log.ask(log.call('bash', { command: 'git push' }))
  const file = log.save(freshFolder())
  const reader = new LogReader(file)
  expect(await reader.read()).toMatchObject({ turnOpen: true, waitingFor: 'bash' })
  appendFileSync(file, answer('allowed-once').end().take())
  expect(await reader.read()).toMatchObject({ turnOpen: false, waitingFor: undefined })
})
