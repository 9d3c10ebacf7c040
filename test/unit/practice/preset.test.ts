import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { presetFolder, syncPreset } from '../../../dsh-plugin/core/practice/index.ts'
import { createScratch, writeFiles } from '../../support/scratch.ts'

const STANDARD = `- { id: persona, name: '@deepseek-ai/dsh-persona', config: { prefix: You are an agent. } }
- id: shell
  name: shell
  disabled: !!js process.platform === 'win32'
`
const NEWER = `${STANDARD}- { id: new-tool, name: new-tool }\n`

let scratch, place
beforeEach(() => {
  scratch = createScratch()
  place = presetFolder(scratch.homes)
})
afterEach(() => scratch.remove())

const saved = () => (existsSync(place.file) ? readFileSync(place.file, 'utf8') : undefined)
const sync = (standard) => syncPreset(place, async (id) => (id === 'standard' ? standard : saved()))

test("the preset keeps the host's expressions, and is written once", async () => {
  await sync(STANDARD)
  expect(saved()).toContain("disabled: !!js process.platform === 'win32'")
  const { ino } = statSync(place.file)
  await sync(STANDARD)
  expect(statSync(place.file).ino).toBe(ino)
})

test('it follows a new `standard`', async () => {
  await sync(STANDARD)
  await sync(NEWER)
  expect(saved()).toContain('new-tool')
})

test('one that the user edited is left alone', async () => {
  await sync(STANDARD)
  const edited = saved().replace('You are an agent.', 'You are my agent.')
  writeFileSync(place.file, edited)
  await sync(NEWER)
  expect(saved()).toBe(edited)
})

test("the user's own preset of that name is left alone", async () => {
  writeFiles(scratch.dshHome, { '.agent-presets/bridle/agent.cordis.yml': STANDARD })
  await sync(STANDARD)
  expect(saved()).toBe(STANDARD)
})

test('nothing is written without a `standard` that has a persona', async () => {
  await sync(undefined)
  await expect(sync('- { name: shell }')).rejects.toThrow('has no persona')
  expect(saved()).toBeUndefined()
})
