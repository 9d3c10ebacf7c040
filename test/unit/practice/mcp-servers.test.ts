import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { chooseMcpServers, mcpServerState, optionalMcpServers } from '../../../dsh-plugin/core/bundle/index.ts'
import { createScratch, writeFiles } from '../../support/scratch.ts'

const OWN_ROWS = '# Mine.\n- id: other\n  disabled: true\n'
let scratch
beforeEach(() => {
  scratch = createScratch()
  writeFiles(scratch.dshHome, { 'profiles/web/package.json': '{}', 'profiles/web/cordis.patch.yml': OWN_ROWS })
})
afterEach(() => scratch.remove())

const patch = () => readFileSync(join(scratch.dshHome, 'profiles/web/cordis.patch.yml'), 'utf8')
const choose = (...names) => chooseMcpServers(scratch.homes, 'web', names)
const states = () => optionalMcpServers().map((server) => mcpServerState(scratch.homes, 'web', server))

test('all four are pinned, and off until chosen', () => {
  for (const server of optionalMcpServers()) expect(server.package).toMatch(/.@\d+\.\d+\.\d+$/)
  expect(states()).toEqual(['off', 'off', 'off', 'off'])
})

test('adding and removing leaves the profile as it was', async () => {
  await choose('context7', 'interactive')
  expect(states()).toEqual(['on', 'off', 'off', 'on'])
  await choose()
  expect(patch()).toBe(OWN_ROWS)
})

test("a server that stays on keeps the user's changes", async () => {
  await choose('context7')
  writeFiles(scratch.dshHome, { 'profiles/web/cordis.patch.yml': patch().replace('- npx', '- bunx') })
  await choose('context7', 'computer-use')
  expect(patch()).toContain('- bunx')
})

test("the user's own server of the same name is never doubled", async () => {
  writeFiles(scratch.dshHome, {
    'cordis.patch.yml': '- insert: [{ id: mine, name: client, config: { serverName: context7 } }]',
  })
  await choose('context7')
  expect([states()[0], patch()]).toEqual(['own', OWN_ROWS])
})
