import fc from 'fast-check'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { loadUserRules } from '../../../dsh-plugin/core/practice/index.ts'
import { expand } from '../../cases/secrets.mjs'
import { createScratch, writeFiles } from '../../support/scratch.ts'

let scratch
beforeEach(() => (scratch = createScratch()))
afterEach(() => scratch.remove())

function load(files) {
  writeFiles(join(scratch.dshHome, 'bridle/rules'), files)
  return loadUserRules(scratch.homes)
}

test('without rule files there is no message', () => {
  expect(load({}).text).toBe('')
  expect(load({ 'empty.md': '\n', 'notes.txt': 'No', '.#draft.md': 'No' }).text).toBe('')
})

test('files come in name order, however they were saved', () => {
  const { text } = load({
    'b.MD': Buffer.from('\uFEFF第二\r\n条\r\n', 'utf16le'),
    'a.md': '\uFEFF---\r\ndescription: ignored\r\n---\r\n\r\nFirst\r\n',
  })
  expect(text).toContain('<rule file="a.md">\nFirst\n</rule>\n<rule file="b.MD">\n第二\n条\n</rule>')
})

test('an edit is seen at the next load', () => {
  expect(load({ 'a.md': 'Old' }).text).toContain('Old')
  expect(load({ 'a.md': 'Newer' }).text).toContain('Newer')
})

test('a file that cannot be used is named with the cause, and later ones still load', () => {
  mkdirSync(join(scratch.dshHome, 'bridle/rules/folder.md'), { recursive: true })
  const { files, text } = load({ 'big.md': 'x'.repeat(70_000), 'gbk.md': Buffer.from([0xd6, 0xd0]), 'z.md': 'Fine' })
  expect(files.map(({ name, problem }) => [name, problem])).toEqual([
    ['big.md', 'rule files may hold 64 KiB in all'],
    ['folder.md', 'it is not a file'],
    ['gbk.md', 'it is not UTF-8 text'],
    ['z.md', undefined],
  ])
  expect(text).toMatch(/"gbk.md" was left out[^]*Fine/)
})

test('a credential is masked', () => {
  const key = expand('{SECRET:github}')
  expect(load({ 'a.md': `Use ${key} here` }).text).toMatch(/Use .+ here/)
  expect(load({}).text).not.toContain(key)
})

test('no content can close its wrapper', () => {
  const piece = fc.constantFrom('<', '/', ' ', '>', 'rule', 'system-reminder', '</rule>', '</SYSTEM-REMINDER>', '\n')
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const { text } = load({ 'a.md': `Start ${pieces.join('')}` })
      expect(text.match(/<\s*\/\s*(rule|system-reminder)\s*>/gi)).toEqual(['</rule>', '</system-reminder>'])
    }),
  )
})
