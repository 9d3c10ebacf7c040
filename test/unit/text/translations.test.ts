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
