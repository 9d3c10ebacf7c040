import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { parseDocument } from 'yaml'
import { editProfilePatch } from '../../../dsh-plugin/core/bundle/index.ts'
import { bundledText, presetRow } from '../../../dsh-plugin/core/practice/index.ts'
import { DSH_01, HOSTS, startDsh } from '../../support/dsh.ts'
import { bash } from '../../support/model.ts'

describe.each(HOSTS)('the preset in DSH $name', (host) => {
  let dsh, web, id
  const listed = async () =>
    (await (host.name === '0.1' ? web.rpc('agentPreset.list', {}) : web.rpc('agentPresets/list', { args: {} }))).presets

  beforeAll(async () => {
    dsh = await startDsh(host, { profiles: ['web'] })
    web = await dsh.web()
  })
  afterAll(() => dsh.stop())

  test('it is listed last on the first start, whole, and is not the default', async () => {
    await expect
      .poll(async () => (await listed()).at(-1))
      .toMatchObject({ id: 'bridle', name: 'Bridle', isDefault: false })
    expect((await listed()).filter(({ broken }) => broken)).toEqual([])
  })

  test('it is `standard` plus the working agreement, which `standard` does not get', async () => {
    await web.prompt(await web.create(), 'Hello')
    const standard = dsh.model.last()
    id = await web.create({ agentPreset: 'bridle' })
    await web.prompt(id, 'Hello')
    const ours = dsh.model.last()
    expect(ours.system).toContain(bundledText('agreement'))
    expect(ours.system.replace(`\n\n${bundledText('agreement')}`, '')).toBe(standard.system)
    expect(ours.body.tools).toEqual(standard.body.tools)
  })

  test('it follows a new working agreement at the next start', async () => {
    await web.stop()
    appendFileSync(
      join(dsh.scratch.dshHome, 'profiles/web/node_modules/dsh-bridle/content/agreement.md'),
      '- A new term.',
    )
    web = await dsh.web()
    const systemPrompt = async () => {
      await web.prompt(await web.create({ agentPreset: 'bridle' }), 'Hello')
      return dsh.model.last().system
    }
    await expect.poll(systemPrompt).toContain('- A new term.')
  })

  test('its session resumes after the bundle is removed', async () => {
    await web.stop()
    dsh.plugin('web', 'remove', 'dsh-bridle')
    web = await dsh.web()
    dsh.model.play(bash('echo still here'))
    await web.prompt(id, 'Go on')
    const { system, tools, toolResults } = dsh.model.last()
    expect(system).toContain(bundledText('agreement'))
    expect(tools).not.toContain('task_push')
    expect(toolResults[0]).toContain('still here')
  })
})

test('DSH 0.1 still boots a profile in which 0.2 has saved the preset', async () => {
  const dsh = await startDsh(DSH_01)
  try {
    await editProfilePatch(dsh.scratch.homes, 'headless', (patch) =>
      patch.insert(presetRow(parseDocument('[]'), 'stamp')),
    )
    expect(await dsh.headless('Hello')).toContain('Done.')
  } finally {
    await dsh.stop()
  }
})
