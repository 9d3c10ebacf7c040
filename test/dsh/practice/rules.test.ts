import { globSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { bundledText } from '../../../dsh-plugin/core/practice/index.ts'
import { HOSTS, startDsh } from '../../support/dsh.ts'
import { bash, call } from '../../support/model.ts'
import { writeFiles } from '../../support/scratch.ts'

const copies = (request, text) => [request.system, ...request.userTexts].join('\n').split(text).length - 1
const kernels = (request) => copies(request, bundledText('kernel'))
const digests = (request) => copies(request, bundledText('digest'))
const OWN_RULE = '回复一律用中文。Keep {{braces}} as they are.'
const LONG_REPLY = 'Words. '.repeat(1500)

describe.each(HOSTS)('rules and memory notes in DSH $name', (host) => {
  let dsh, web
  const rulesFolder = () => join(dsh.scratch.dshHome, 'bridle/rules')
  const notes = (kind) =>
    globSync(join(dsh.scratch.dshHome, `sessions/memory/????-??-??-${kind}.md`))
      .map((file) => readFileSync(file, 'utf8'))
      .join('')

  beforeAll(async () => {
    dsh = await startDsh(host, { profiles: ['web'] })
    web = await dsh.web()
  })
  beforeEach(() => {
    dsh.scratch.writeSettings('')
    rmSync(rulesFolder(), { recursive: true, force: true })
    dsh.model.play()
  })
  afterAll(() => dsh.stop())

  test("the kernel and the user's rules reach an agent and its subagent once each", async () => {
    writeFiles(rulesFolder(), { 'language.md': OWN_RULE })
    const id = await web.create()
    dsh.model.play(call('subagent', { description: 'Look', prompt: 'Look around' }))
    await web.prompt(id, 'Delegate')
    await expect.poll(() => dsh.model.requests.some(({ sessionId }) => sessionId !== id)).toBe(true)
    for (const request of dsh.model.requests) expect([kernels(request), copies(request, OWN_RULE)]).toEqual([1, 1])
    // The subagent's report wakes its parent, which must not take a later test's replies.
    await expect
      .poll(() => dsh.model.requests.some(({ userTexts }) => /subagent.*(finished|settled)/is.test(userTexts.join())))
      .toBe(true)
  })

  test.each(['standard', 'minimal'])('they survive compaction in the %s preset', async (agentPreset) => {
    writeFiles(rulesFolder(), { 'language.md': OWN_RULE })
    const id = await web.create({ agentPreset })
    dsh.model.respond(() => LONG_REPLY)
    await web.prompt(id, 'Talk')
    if (agentPreset === 'standard') {
      await web.command(id, '/compact')
      expect(notes('compaction')).toContain(`session ${id} compacted in ${dsh.scratch.project}\n`)
    }
    await web.prompt(id, 'Go on')
    for (const request of dsh.model.requests) expect([kernels(request), copies(request, OWN_RULE)]).toEqual([1, 1])
  })

  test('the digest comes with a prompt only once the kernel lies far back', async () => {
    dsh.scratch.writeSettings('practice: { digestAfterBytes: 10000 }')
    const id = await web.create()
    dsh.model.play('Short.', bash('seq 4000'), 'Short.')
    for (const text of ['One', 'Two', 'Three', 'Four']) await web.prompt(id, text)
    expect(dsh.model.requests.map(digests)).toEqual([0, 0, 0, 1, 1])
  })

  test('each request begins with the one before, even as settings and rule files change', async () => {
    const id = await web.create()
    dsh.model.play(bash('echo hello'), call('skill', { name: 'tdd-workflow' }), LONG_REPLY)
    await web.prompt(id, 'One')
    writeFiles(rulesFolder(), { 'language.md': OWN_RULE })
    dsh.scratch.writeSettings('practice: { kernel: false, digestAfterBytes: 2000 }')
    await web.prompt(id, 'Two /verify')
    rmSync(rulesFolder(), { recursive: true })
    await web.prompt(id, 'Three')
    expect(dsh.model.last().userTexts.at(-1)).toContain('There are none now.')

    const bodies = dsh.model.requests.map(({ body }) => body)
    expect(bodies).toHaveLength(5)
    for (const [index, { system, tools, messages }] of bodies.slice(0, -1).entries()) {
      const next = bodies[index + 1]
      expect([next.system, next.tools, next.messages.slice(0, messages.length)]).toEqual([system, tools, messages])
    }
  })

  test.each([
    ['kernel', [0, 0, 1]],
    ['digest', [1, 0, 1]],
    ['userRules', [1, 1, 0]],
  ])('practice.%s switches its layer off', async (key, expected) => {
    writeFiles(rulesFolder(), { 'language.md': OWN_RULE })
    dsh.scratch.writeSettings(`practice: { ${key}: false, digestAfterBytes: 2000 }`)
    const id = await web.create()
    dsh.model.play(LONG_REPLY)
    await web.prompt(id, 'One')
    await web.prompt(id, 'Two')
    const request = dsh.model.last()
    expect([kernels(request), digests(request), copies(request, OWN_RULE)]).toEqual(expected)
  })

  test("a session's end is noted, and DSH still lists and resumes it", async () => {
    const id = await web.create()
    await web.prompt(id, 'Hello')
    await web.stop()
    expect(notes('sessions').split(`session ${id} ended in ${dsh.scratch.project}\n`)).toHaveLength(2)

    web = await dsh.web()
    const listed = await (host.name === '0.1'
      ? web.session('list', {})
      : web.rpc('session/list', { args: { _request: {} } }))
    expect(JSON.stringify(listed)).toContain(id)
    await web.prompt(id, 'Again')
    expect(kernels(dsh.model.last())).toBe(1)
  })

  test('a note that cannot be written fails no compaction', async () => {
    rmSync(join(dsh.scratch.dshHome, 'sessions/memory'), { recursive: true, force: true })
    writeFiles(dsh.scratch.dshHome, { 'sessions/memory': 'a file in the way' })
    const id = await web.create()
    dsh.model.play(LONG_REPLY)
    await web.prompt(id, 'Talk')
    await web.command(id, '/compact')
    await web.prompt(id, 'Go on')
    expect(dsh.model.last().userTexts.join()).toContain('Summary: the work goes on.')
  })
})
