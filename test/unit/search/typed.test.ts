import { expect, test } from 'vitest'
import { parseTyped } from '../../../extension/search/typed.ts'

test.each([
  [' a.ts ', { query: 'a.ts' }],
  ['a.ts:', { query: 'a.ts' }],
  ['a.ts:0', { query: 'a.ts' }],
  ['src/a.ts:12', { query: 'src/a.ts', line: 12 }],
  ['C:\\a.ts:12:5:', { query: 'C:\\a.ts', line: 12, column: 5 }],
  ['*.ts:3', { query: '*.ts', line: 3 }],
  ['*.log size:0', { query: '*.log size:0' }],
])('%j is read as a name and a place', (typed, expected) => {
  expect(parseTyped(typed)).toEqual(expected)
})
