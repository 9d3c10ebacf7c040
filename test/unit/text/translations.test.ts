import { globSync, readFileSync } from 'node:fs'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { repoPath } from '../../../scripts/repo.ts'

const read = (pattern) => globSync(repoPath(pattern)).map((file) => readFileSync(file, 'utf8'))
const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort((a, b) => a.localeCompare(b))

const sources = read('{extension,webview,dsh-plugin/{core,cli,client,host}}/**/*.{ts,tsx}')
  .join('\n')
  .replace(/^\s*(\/\/|\/?\*).*/gm, '')
const literals = sources.matchAll(/(?<![\w.])t\(\s*('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")/g)
const used = new Set([...literals].map(([, literal]) => runInNewContext(literal)))
const chinese = Object.assign({}, ...read('extension/l10n/*.zh-cn.json').map((text) => JSON.parse(text)))

test('every text for people has a Chinese translation, and no translation is unused', () => {
  expect([...used].filter((text) => !(text in chinese))).toEqual([])
  expect(Object.keys(chinese).filter((text) => !used.has(text))).toEqual([])
})

test('a translation keeps the placeholders of its text', () => {
  expect(
    Object.keys(chinese).filter((text) => placeholders(text).join() !== placeholders(chinese[text]).join()),
  ).toEqual([])
})

test('t is only ever given a plain literal', () => {
  expect(sources.match(/(?<![\w.])t\(\s*[^\s'"].*/g)).toBeNull()
})

test('the manifest, its English texts and its Chinese texts have the same keys', () => {
  const named = new Set([...read('package.json')[0].matchAll(/"%([^"]+)%"/g)].map(([, key]) => key))
  for (const file of ['package.nls.json', 'package.nls.zh-cn.json'])
    expect(new Set(Object.keys(JSON.parse(read(file)[0])))).toEqual(named)
})

test('no two features translate one text differently', () => {
  const entries = read('extension/l10n/*.zh-cn.json').flatMap((text) => Object.entries(JSON.parse(text)))
  expect(entries.filter(([text, translation]) => chinese[text] !== translation)).toEqual([])
})
