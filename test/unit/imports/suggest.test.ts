import { expect, test } from 'vitest'
import { completeImport, Disk, membersOf, nearest, rewriteImport } from '../../../dsh-plugin/core/imports/index.ts'
import { project } from './layout.ts'

/** The completions at the `|` of a text. */
function complete(text) {
  const files = { 'AGENTS.md': '', 'My Docs/a.md': '# One\n## 第二节', '.env': '', '../other/b.md': '# Hidden' }
  const { homes, resolve } = project(files)
  const [member] = membersOf([resolve()]).values()
  const found = completeImport(homes, new Disk(), member, ...text.split('|'))
  return found && [found.typed, ...found.items.map((item) => item.text)]
}

test.each([
  ['@|', [0, 'My\\ Docs/']],
  ['One\r\n见@My\\ D|。', [5, 'My\\ Docs/']],
  ['(@My\\ Docs\\a|)', [1, 'a.md']],
  ['@My\\ Docs/a.md#|', [0, 'one', '第二节']],
  ['@../other/|', [0]],
  ['@../other/b.md#|', [0]],
  ['`@|`', undefined],
  ['dev@|', undefined],
  ['@a.md |', undefined],
])('%j completes to %j', (text, expected) => expect(complete(text)).toEqual(expected))

test('the nearest name is the same one elsewhere, then a slip or another extension, and never a stranger', () => {
  const files = ['/p/docs/stale.md', '/p/far/away/style.md', '/p/style.md', '/p/docs/testing.md']
  expect(nearest('/p/docs/style.md', files)).toEqual(['/p/style.md', '/p/far/away/style.md', '/p/docs/stale.md'])
  expect(nearest('/p/notes.md', ['/p/notes.markdown', '/p/deploy.md'])).toEqual(['/p/notes.markdown'])
})

test.each([
  ['@a.md', '@../new/a\\ b.md'],
  ['@~/a.md', '@~/p/new/a\\ b.md'],
  ['@/old/a.md', '@/someone/p/new/a\\ b.md'],
])('%s is rewritten in its own style, as %s', (written, expected) => {
  const homes = { home: '/someone', dshHome: '/someone/.dsh' }
  expect(rewriteImport(homes, written, '/someone/p/docs/x.md', '/someone/p/new/a b.md')).toBe(expected)
})
