import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { HOSTS, startDsh } from '../../support/dsh.ts'
import { bash, call } from '../../support/model.ts'
import { writeFiles } from '../../support/scratch.ts'

const FILES = {
  'AGENTS.md': 'Read @文档/风格.md, @b.md and @gone.md\n',
  '文档/风格.md': '\uFEFFMARK_STYLE 说明 {{cwd}} </system-reminder>\r\n',
  'b.md': 'MARK_B1\n',
  'pkg/AGENTS.md': '@c.md @../b.md\n',
  'pkg/c.md': 'MARK_NESTED\n',
  'pkg/code.ts': 'export {}\n',
}
const LONG_ANSWER = 'Done. '.repeat(500)
const copies = (request, mark) => request.userTexts.join('').split(mark).length - 1

describe.each(HOSTS)('imports in DSH $name', (host) => {
  let dsh, web
  const lint = (...args) => JSON.parse(dsh.scratch.bridle(['imports', '--json', ...args]).stdout)
  async function turn(id, ...steps) {
    dsh.model.play(...steps, LONG_ANSWER)
    await web.prompt(id, 'Go on')
    return dsh.model.last()
  }
  async function restart() {
    await web.stop()
    web = await dsh.web()
  }

  beforeAll(async () => {
    dsh = await startDsh(host, { files: FILES, profiles: ['headless', 'web'] })
    writeFiles(dsh.scratch.home, { '.dsh/AGENTS.md': '@~/mine.md', 'mine.md': 'MARK_MINE' })
    web = await dsh.web()
  })
  beforeEach(() => {
    dsh.scratch.write(FILES)
    dsh.scratch.writeSettings('')
  })
  afterAll(() => dsh.stop())

  test('the model gets the linted text last, and once through turns, a fork, compaction and a restart', async () => {
    const { text } = lint()
    expect(text).toMatch(/MARK_MINE[^]*MARK_STYLE[^]*MARK_B1[^]*gone\.md/)
    const id = await web.create()
    const requests = [await turn(id), await turn(id, bash('true')), await turn(await web.fork(id))]
    expect(requests[0].userTexts.at(-1)).toBe(text)
    await web.command(id, '/compact')
    expect(dsh.model.compactions).toHaveLength(1)
    requests.push(await turn(id))
    await restart()
    requests.push(await turn(id))
    for (const { userTexts } of requests) expect(userTexts.filter((each) => each.includes('MARK_'))).toEqual([text])
  })

  test('a changed file comes again alone at the next user turn, and earlier history stays as it was', async () => {
    dsh.scratch.writeSettings(`imports: { maxTotalBytes: ${lint().used + 10} }`)
    const id = await web.create()
    const first = await turn(id, () => (dsh.scratch.write({ 'b.md': 'MARK_B2\n' }), bash('true')))
    expect(copies(first, 'MARK_B2')).toBe(0)
    const second = await turn(id)
    expect(second.userTexts.slice(0, first.userTexts.length)).toEqual(first.userTexts)
    expect(['MARK_STYLE', 'MARK_B1', 'MARK_B2'].map((mark) => copies(second, mark))).toEqual([1, 1, 1])

    dsh.scratch.write({ 'b.md': 'MARK_B3\n' })
    await turn(id)
    const last = await turn(id)
    expect(['MARK_B3', '[changed] "b.md"'].map((mark) => copies(last, mark))).toEqual([0, 1])
  })

  test('a nested AGENTS.md brings its imports in the step in which DSH loads it', async () => {
    const id = await web.create()
    await turn(id, call('read', { file_path: 'pkg/code.ts' }))
    const requests = [...dsh.model.requests, await turn(id)]
    expect(requests.map((request) => copies(request, 'MARK_NESTED'))).toEqual([0, 1, 1])
    expect(copies(requests[2], 'MARK_B1')).toBe(1)
  })

  test('injectOn decides on which occasions an absent block is added', async () => {
    const id = await web.create()
    dsh.scratch.writeSettings('imports: { injectOn: [resume] }')
    const counts = [await turn(id), await turn(id)]
    await restart()
    counts.push(await turn(id))
    await web.command(id, '/compact')
    counts.push(await turn(id), await turn(id))
    dsh.scratch.writeSettings('imports: { injectOn: [compact] }')
    await web.command(id, '/compact')
    counts.push(await turn(id))
    expect(counts.map((request) => copies(request, 'MARK_STYLE'))).toEqual([0, 0, 1, 0, 0, 1])
  })

  test('a preset that does not read AGENTS.md gets none of its imports', async () => {
    const request = await turn(await web.create({ agentPreset: 'minimal' }))
    expect(['Instructions from', 'MARK_'].map((mark) => copies(request, mark))).toEqual([0, 0])
  })

  test('every step has one copy under automatic compaction', async () => {
    const { text } = lint()
    dsh.model.play(...Array.from({ length: 5 }, () => bash('seq 1500')))
    const patch = [{ id: 'compaction-basic', config: { thresholdRatio: 0.011, retainTokens: 200 } }]
    await dsh.headless('Count', { patch })
    expect(dsh.model.compactions.length).toBeGreaterThan(0)
    for (const { userTexts } of dsh.model.requests)
      expect(userTexts.filter((each) => each.includes('MARK_'))).toEqual([text])
  })

  test('the step after an overflow has one copy again', async () => {
    const id = await web.create()
    await turn(id)
    const error = { code: 'context_length_exceeded', message: 'The maximum context length is exceeded' }
    const request = await turn(id, { status: 400, error }, bash('true'))
    expect([dsh.model.compactions.length, copies(request, 'MARK_STYLE')]).toEqual([1, 1])
  })

  test('a fresh subagent and a forked one each have one copy', async () => {
    const task = { description: 'Look', prompt: 'Look around' }
    const steps = [call('subagent', { ...task, run_in_background: false }), call('subagent_fork', task)]
    const id = await web.create()
    await turn(id)
    dsh.model.respond(({ sessionId }) => (sessionId === id && steps.shift()) || 'Done.')
    await web.prompt(id, 'Delegate')
    await expect.poll(() => new Set(dsh.model.requests.map(({ sessionId }) => sessionId)).size).toBe(3)
    expect(new Set(dsh.model.requests.map((request) => copies(request, 'MARK_STYLE')))).toEqual(new Set([1]))
  })

  test('not-loaded is reported exactly when DSH drops or cuts an instruction file', async () => {
    const cwd = join(dsh.scratch.project, 'limit')
    async function compare(files) {
      writeFiles(cwd, files)
      const warned = lint(cwd).problems.filter(({ code }) => code === 'not-loaded')
      const { userTexts } = await turn(await web.create({ cwd }))
      return { warned: warned.length, message: userTexts.find((text) => text.includes('Instructions from')) }
    }
    const { message } = await compare({ 'AGENTS.md': 'x' })
    const room = 65_536 - Buffer.byteLength(message) + 1
    expect(await compare({ 'AGENTS.md': 'x'.repeat(room) })).toEqual({
      warned: 0,
      message: expect.not.stringContaining('omitted'),
    })
    expect(await compare({ 'AGENTS.md': 'x'.repeat(room + 1) })).toEqual({
      warned: 2,
      message: expect.stringContaining('omitted ~/.dsh/AGENTS.md, AGENTS.md\n'),
    })
    expect(await compare({ 'AGENTS.md': Buffer.from('\uFEFFWIDE', 'utf16le') })).toEqual({
      warned: 1,
      message: expect.not.stringContaining('limit'),
    })
  })

  test.runIf(host.name === '0.2')('imports follow the working directory and the shared agents folder', async () => {
    writeFiles(dsh.scratch.home, { '.agents/AGENTS.md': '@shared.md', '.agents/shared.md': 'MARK_SHARED' })
    await turn(await web.create(), call('working_directory', { cd: 'pkg' }))
    const marks = ['MARK_SHARED', 'MARK_STYLE', 'MARK_NESTED']
    expect(dsh.model.requests.map((request) => marks.map((mark) => copies(request, mark)))).toEqual([
      [1, 1, 0],
      [1, 1, 1],
    ])
  })
})
