import fc from 'fast-check'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import {
  editedPatch,
  editProfilePatch,
  effectiveRow,
  Expression,
  readPatch,
} from '../../../dsh-plugin/core/bundle/patch.ts'
import { createScratch, writeFiles } from '../../support/scratch.ts'

const scratch = createScratch()
afterAll(scratch.remove)
const file = join(scratch.dshHome, 'profiles/web/cordis.patch.yml')
writeFiles(scratch.dshHome, { 'profiles/web/package.json': '{}' })

const edited = (text, edit) => (writeFileSync(file, text), editedPatch(file, edit))
const disable = (patch) => patch.set('ours', ['disabled'], true)
const enable = (patch) => patch.set('ours', ['disabled'], undefined)

const HAND_WRITTEN = `# 我的配置
- id: tools # why
  disabled: !!js "!ctx.get('x')"
  config:
    mode: !!js process.env.MODE
    prompt: |
      one
      two

# added by hand
- insert:
    - id: mine
      name: 'my-plugin'
`

test.each([
  ['the file that DSH creates', '# Your patch layer\n[]\n'],
  ['comments, expressions and quotes', HAND_WRITTEN],
  ['CRLF line ends', HAND_WRITTEN.replaceAll('\n', '\r\n')],
])('an edit and its undoing leave %s as they were', (_, text) => {
  const changed = edited(text, disable)!
  expect(changed).toMatch(/^- id: ours\r?\n {2}disabled: true\r?$/m)
  expect(edited(changed, enable)).toBe(text)
})

test.each([
  ['empty', ''],
  ['only a comment', '# nothing yet\n'],
  ['a flow list', '[{ id: other, disabled: true }]'],
  ['marked as UTF-8', '\uFEFF- id: other\n  disabled: true\n'],
  ['UTF-16', Buffer.from('\uFEFF- id: other\n  disabled: true\n', 'utf16le')],
])('a file that is %s takes a row', (_, text) => {
  writeFileSync(file, edited(text, disable)!)
  expect(readPatch(file).at(-1)).toEqual({ id: 'ours', disabled: true })
})

test.each([
  ['- id: [', /line 1/],
  ['id: not-a-list', /list of rows/],
  ['- just text', /list of rows/],
  [Buffer.from([0x23, 0xd6, 0xd0, 0xce, 0xc4]), /utf-8/i],
])('a file that DSH would refuse is named and left alone: %s', async (text, why) => {
  writeFileSync(file, text)
  await expect(editProfilePatch(scratch.homes, 'web', disable)).rejects.toThrow(why)
  expect(readFileSync(file)).toEqual(Buffer.from(text))
})

test('a setting goes into the config that DSH uses, which is the last one, and keeps its other keys', () => {
  const text =
    '- { id: ours, config: { root: a } }\n- { id: ours, config: { root: !!js b } }\n- { id: ours, disabled: false }\n'
  writeFileSync(
    file,
    edited(text, (patch) => patch.set('ours', ['config', 'features', 'guard'], false))!,
  )
  expect(effectiveRow(readPatch(file), 'ours').config).toEqual({
    root: new Expression('b'),
    features: { guard: false },
  })
})

test('a config that is shared through an anchor keeps its keys, and the other row keeps its config', () => {
  const text = '- { id: other, config: &shared { root: a } }\n- { id: ours, config: *shared }\n'
  writeFileSync(
    file,
    edited(text, (patch) => patch.set('ours', ['config', 'on'], false))!,
  )
  expect(readPatch(file).map(({ config }) => config)).toEqual([{ root: 'a' }, { root: 'a', on: false }])
})

test('a config that DSH computes is not overwritten', () => {
  expect(() =>
    edited('- { id: ours, config: !!js load() }', (patch) => patch.set('ours', ['config', 'on'], false)),
  ).toThrow('by hand')
})

test('the comments of a removed row stay', () => {
  const text = '- id: other\n  disabled: true\n# about the next row\n- id: ours # mine\n  disabled: true # for now\n'
  expect(edited(text, enable)).toBe('- id: other\n  disabled: true\n# about the next row\n# for now\n# mine\n')
})

test('edits at the same moment are all kept', async () => {
  writeFileSync(file, '[]')
  await Promise.all(
    ['a', 'b', 'c'].map((id) => editProfilePatch(scratch.homes, 'web', (patch) => patch.set(id, ['disabled'], true))),
  )
  expect(
    readPatch(file)
      .map(({ id }) => id!)
      .sort(),
  ).toEqual(['a', 'b', 'c'])
})

test('any text that is set reads back, and the other rows do not change', () => {
  writeFileSync(file, HAND_WRITTEN)
  const others = readPatch(file)
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (root) => {
      writeFileSync(
        file,
        edited(HAND_WRITTEN, (patch) => patch.set('ours', ['config', 'root'], root))!,
      )
      expect(readPatch(file)).toEqual([...others, { id: 'ours', config: { root } }])
    }),
  )
})
