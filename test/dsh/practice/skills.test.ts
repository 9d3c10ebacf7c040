import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { listBundledSkills, readSkillBody } from '../../../dsh-plugin/core/practice/index.ts'
import { HOSTS, startDsh } from '../../support/dsh.ts'
import { call } from '../../support/model.ts'
import { writeFiles } from '../../support/scratch.ts'
import { SAMPLE_PLUGIN } from '../../unit/practice/sample-plugin.ts'

const prompts = listBundledSkills().filter(({ kind }) => kind === 'prompt')
const others = listBundledSkills().filter(({ kind }) => kind !== 'prompt')
const load = (name) => call('skill', { name })
const catalogOf = (request) => request.userTexts.findLast((text) => text.includes('<available_skills>')) ?? ''

describe.each(HOSTS)('skills in DSH $name', (host) => {
  let dsh, web
  beforeAll(async () => {
    dsh = await startDsh(host, { profiles: ['web'] })
    web = await dsh.web()
  })
  afterAll(() => dsh.stop())

  test('every skill, persona, rule and context is in the catalog and loads', async () => {
    dsh.model.play(others.map(({ name }) => load(name)))
    await web.prompt(await web.create(), 'Load them')
    for (const [index, skill] of others.entries()) {
      expect(catalogOf(dsh.model.last())).toContain(`- \`${skill.name}\`: ${skill.description}`)
      expect(dsh.model.last().toolResults[index]).toContain(readSkillBody(skill))
    }
  })

  test('every prompt loads by its /name, and the model can neither see nor load one', async () => {
    dsh.model.play(load('verify'))
    await web.prompt(await web.create(), `Try ${prompts.map(({ name }) => `/${name}`).join(' ')}`)
    for (const prompt of prompts) {
      expect(dsh.model.last().userTexts.join()).toContain(readSkillBody(prompt))
      expect(catalogOf(dsh.model.last())).not.toContain(`\`${prompt.name}\``)
    }
    expect(dsh.model.last().toolResults[0]).toContain('not available for model invocation')
  })

  test('the texts name only tools that this DSH has, or that they say may be absent', () => {
    const { tools, body } = dsh.model.last()
    const texts = listBundledSkills()
      .filter(({ name }) => name !== 'clickhouse-io')
      .map(readSkillBody)
      .join()
    const named = new Set(texts.match(/(?<=`)[a-z]+(_[a-z]+)+(?=[`:])/g))
    expect([...named].filter((name) => !JSON.stringify(body.tools).includes(`"${name}"`))).toEqual(
      tools.includes('web_fetch') ? [] : ['web_fetch'],
    )
  })

  test('an edited body is seen on the next load', async () => {
    const file = join(dsh.scratch.dshHome, 'profiles/web/node_modules/dsh-bridle/content/skills/eval-harness.md')
    dsh.model.play(load('eval-harness'), () => (appendFileSync(file, 'A new last line.'), load('eval-harness')))
    await web.prompt(await web.create(), 'Load it twice')
    expect(dsh.model.last().toolResults.map((text) => text.includes('A new last line.'))).toEqual([false, true])
  })

  test('practice.skills empties the catalog without a restart', async () => {
    dsh.scratch.writeSettings('practice: { skills: false }')
    await web.prompt(await web.create(), 'Hello')
    expect(catalogOf(dsh.model.last())).toBe('')
    dsh.scratch.writeSettings('')
  })

  test("an imported plugin loads in the running DSH, and the user's skill of the same name wins", async () => {
    const plugin = join(dsh.scratch.root, 'plugin')
    writeFiles(plugin, SAMPLE_PLUGIN)
    const { skills } = JSON.parse(dsh.scratch.bridle(['adapt', plugin, '--yes', '--json']).stdout)
    const loaded = async () => {
      await web.prompt(await web.create(), `Try ${skills.map(({ name }) => `/${name}`).join(' ')}`)
      return dsh.model.last().userTexts.filter((text) => text.includes(join(dsh.scratch.dshHome, 'skills'))).length
    }
    await expect.poll(loaded).toBe(skills.length)

    dsh.model.play(load('code-reviewer'))
    await web.prompt(await web.create(), 'Review')
    expect(dsh.model.last().toolResults[0]).toContain('Review as the shop does.')
  })
})
