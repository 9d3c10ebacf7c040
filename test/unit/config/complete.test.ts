import fc from 'fast-check'
import { expect, test } from 'vitest'
import { completeSettings, describeSetting } from '../../../dsh-plugin/core/config/index.ts'

const labels = (text, trusted = true) => completeSettings(text.split('\n'), trusted).map(({ label }) => label)

test('keys are offered at the depth of the cursor', () => {
  expect(labels('')).toEqual(expect.arrayContaining(['guard', 'imports', 'projects']))
  expect(labels('imports:\n  # note\n\n  maxDepth: 2\n  max')).toContain('maxTotalBytes')
  expect(labels('imports:\n  maxDepth: 2\ngu')).toContain('guard')
  expect(labels('projects:\n  C:\\work\\app:\n    guard:\n      ')).toContain('rules')
})

test('values are offered after a key, and in a list at either indentation', () => {
  expect(labels('guard:\n  rules:\n    block-destructive-command: ').toSorted()).toEqual(['ask', 'deny', 'off'])
  expect(labels('imports:\n  injectOn:\n    - ')).toContain('compact')
  expect(labels('imports:\n  injectOn:\n  - startup\n  - ')).toContain('compact')
})

test('a project file is offered only what it may set', () => {
  expect(labels('', false)).toContain('guard')
  expect(labels('', false)).not.toContain('relay')
  expect(labels('', false)).not.toContain('projects')
})

test('a key is described with its default', () => {
  expect(describeSetting(['imports:', '  maxDepth: 2'])).toMatchObject({ default: 5 })
  expect(describeSetting(['constructor:', '  name: 2'])).toBeUndefined()
})

test('no text throws', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom('guard', 'projects', ':', ' ', '\n', '- ', '"', '#') }),
      (text) => void expect(labels(text)).toBeInstanceOf(Array),
    ),
  )
})
