import fc from 'fast-check'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { formatImportPath } from '../../../dsh-plugin/core/imports/index.ts'
import { scanMentions } from '../../../dsh-plugin/core/imports/scan.ts'
import { codes, loaded, project } from './layout.ts'

const FILES = { 'a.md': 'A', 'b.md': 'B', LICENSE: 'L', README: 'R', 'types/x.ts': '', 'docs/c.md': 'C' }
const resolveText = (text, files = {}) => project({ ...FILES, ...files, 'AGENTS.md': text }).resolve()

test.each([
  '@a.md.',
  '@a.md...and so on',
  '@a.md, then',
  '@a.md; @a.md!',
  "@a.md's rules",
  '**@a.md**',
  '_@a.md_',
  '__@a.md__',
  '~~@a.md~~',
  '"@a.md"',
  '“@a.md”',
  '[@a.md](a.md)',
  '| x |@a.md|\n|-|-|',
  '# @a.md',
  '> - @a.md',
  '-@a.md',
  '1. One\n\n    @a.md',
  '请阅读@a.md了解更多',
  '《@a.md》、（见上）',
  '@a.md.然后继续',
  '@a.md—see there',
  '@a.md--see there',
  '@a.md👍',
  '@a.md:12',
  '@a.md\\\nnext line',
  '@a.md<br>',
  '@./docs/../a.md',
  '@.\\a.md',
  '@"a.md"',
  '见@“a.md”。',
  '<!-- note --> @a.md',
  '<details>\n@a.md\n</details>',
  'An unmatched ` tick and @a.md',
  'Open a comment with `<!--`, then @a.md -->',
  '---\n@a.md\n---',
  '```\ncode\n```\r@a.md',
])('%j imports a.md', (text) => {
  const result = resolveText(text)
  expect(loaded(result)).toEqual(['a.md'])
  expect(codes(result).filter((code) => code !== 'duplicate')).toEqual([])
})

test.each(['@a.md,@b.md', '@a.md/@b.md', '@a.md和@b.md', '@a.md、@b.md'])('%j imports both files', (text) => {
  expect(loaded(resolveText(text))).toEqual(['a.md', 'b.md'])
})

test.each([
  '    @a.md',
  '~~~\n@a.md\n~~~',
  '> ```\n> @a.md',
  '````\n```\n@a.md\n````',
  '`` ` @a.md ``',
  '`code\n@a.md`',
  'Text <!-- one\n@a.md --> more',
  '<!--\n\n@a.md\n\n-->',
  '<!-- never closed\n\n@a.md',
  '<div>\n<!-- @a.md -->\n`@a.md`\n</div>',
  '<pre>\n\n@a.md\n</pre>',
  'Type <code>@a.md</code>',
  'Use `<!--` and <code>@a.md</code>',
  '<img alt="see @a.md">',
  '---\nowner: @a.md\n---\n',
  '\\@a.md',
  '[link](@a.md)',
  'first_@a.md',
  'https://example.com/@a.md',
  'https://example.com/badge/by-@someone.svg',
  '@acme/bytes/hex.js and @acme/ui/theme.css',
  'node_modules/@types/node/index.d.ts',
  '@types/node, @types and @docs',
  '@solana/web3.js, @vue.js and @acme/',
  'Import from @/components/Button.tsx or @/lib',
  '@pytest.mark.skip, @app.json() and @app.route("/index.html")',
  '@license MIT, @readme',
  '@jane.doe, @张三，请看 and 张三@example.com',
  'react@18.2.0, @acme/app@1.2.3, @latest',
  '@ a.md, @@a.md, @, @., @.., @/ and @~',
  '@"Jane Doe"',
  '@“张三”',
])('%j is not an import and draws no warning', (text) => {
  expect(resolveText(text)).toMatchObject({ text: '', problems: [] })
})

test.each([
  ['@gone.md, then', '@gone.md'],
  ['见@文档/没有.md了解', '@文档/没有.md'],
  ['@文档/说明（旧）.md。', '@文档/说明（旧）.md'],
  ['@src/gone.ts', '@src/gone.ts'],
  ['@./gone.', '@./gone'],
  ['@docs/gone.xyz', '@docs/gone.xyz'],
  ['@docs/gone.js', '@docs/gone.js'],
  ['@.cursorrules', '@.cursorrules'],
  ['@README.md', '@README.md'],
  ['@README中文.md', '@README中文.md'],
  ['@a.md.txt', '@a.md.txt'],
  ['(@My\\ Docs\\gone.md#intro)', '@My\\ Docs\\gone.md#intro'],
  ['@"My Docs/gone.md"', '@"My Docs/gone.md"'],
  ['@“我的 文档/没有.md”', '@“我的 文档/没有.md”'],
])('in %j, %j is reported as missing', (text, marked) => {
  const { problems } = resolveText(`# Title\n\n${text}`)
  expect(problems).toMatchObject([{ code: 'missing', line: 3, column: text.indexOf('@') + 1, length: marked.length }])
})

test.each([
  ['@app/(auth)/[id].md)', 'app/(auth)/[id].md'],
  ['@C#/notes.md', 'C#/notes.md'],
  ['@"关于 “守卫”.md"', '关于 “守卫”.md'],
  ['@vendor/@acme/a.md', 'vendor/@acme/a.md'],
  ['@pkg/\\_\\_init\\_\\_.py', 'pkg/__init__.py'],
  ['@docs\\_draft.md', 'docs/_draft.md'],
  ['@Документы/правила.md.', 'Документы/правила.md'],
  ['@v1中文版.md的内容', 'v1中文版.md'],
  ['@a.md-old.md', 'a.md-old.md'],
  ['@café.md', 'cafe\u0301.md'],
])('%j imports %j', (text, name) => {
  const result = resolveText(text, { [name]: 'Text' })
  expect([loaded(result), codes(result)]).toEqual([[name], []])
})

const markup = fc.constantFrom(
  ...'@ @ @a.md ` ``` ~~~ <!-- --> <pre> > - # \\ " [ ]( 说 😀'.split(' '),
  ' ',
  '    ',
  '\n',
  '\n\n',
)
const markdown = fc
  .array(fc.oneof({ weight: 5, arbitrary: markup }, { weight: 1, arbitrary: fc.string({ unit: 'binary' }) }), {
    size: 'medium',
  })
  .map((parts) => parts.join(''))

test('every mention of any text stands where it says, in order', () => {
  fc.assert(
    fc.property(markdown, (text) => {
      let previous = -1
      for (const { word, offset, line, column } of scanMentions(text)) {
        expect(offset).toBeGreaterThan(previous)
        expect(text.startsWith(`@${word}`, offset)).toBe(true)
        expect(text.split('\n')[line - 1].startsWith(`@${word}`, column - 1)).toBe(true)
        previous = offset
      }
    }),
  )
})

test('any text inside a fence, an indented block or a comment holds no mention, and the prose after it does', () => {
  const fence = (text) => '`'.repeat(text.length + 3)
  const wrap = fc.constantFrom(
    (text) => `${fence(text)}\n${text}\n${fence(text)}`,
    (text) => `    ${text.replaceAll('\n', '\n    ')}`,
    (text) => `<!-- ${text.replaceAll('>', '')} -->`,
  )
  fc.assert(
    fc.property(markdown, wrap, (text, hide) => {
      expect(scanMentions(`${hide(text)}\n\n@last.md`).map(({ word }) => word)).toEqual(['last.md'])
    }),
  )
})

test('any text resolves, with problems that lie on an @', () => {
  const { write, resolve } = project(FILES)
  fc.assert(
    fc.property(markdown, (raw) => {
      const text = `.${raw.replace(/[\0\r]/g, '')}`
      write({ 'AGENTS.md': text })
      const marked = resolve().problems.map(({ line, column }) => text.split('\n')[line - 1][column - 1])
      expect(marked.filter((char) => char !== '@')).toEqual([])
    }),
  )
})

test('the path that is formatted for any file imports that file', () => {
  const { folder, write, resolve } = project({})
  const name = fc.string({
    unit: fc.constantFrom(..."aZ9 _-.,()[]#&+'!@~说明é（".split('')),
    minLength: 1,
    maxLength: 8,
  })
  fc.assert(
    fc.property(name, name, fc.constantFrom('', '.', ')', '。好', ', and'), (parent, base, after) => {
      const path = `${parent}x/${base}.md`
      write({
        [path]: 'Text',
        'AGENTS.md': `See ${formatImportPath(join(folder, 'AGENTS.md'), join(folder, path))}${after}`,
      })
      const result = resolve()
      rmSync(join(folder, `${parent}x`), { recursive: true })
      expect([loaded(result), codes(result)]).toEqual([[path], []])
    }),
  )
})

test('a path is formatted with slashes on Windows, and in full when it is on another drive', () => {
  expect(formatImportPath('C:\\app\\AGENTS.md', 'C:\\app\\My Docs\\a.md')).toBe('@My\\ Docs/a.md')
  expect(formatImportPath('C:\\app\\AGENTS.md', 'D:\\a.md')).toBe('@D:/a.md')
})

test.each(['>', '- ', 'a <!-- ', 'a <? ', '[', 'a  '])('an import is found after 500 KB of %j', (unit) => {
  expect(scanMentions(`${unit.repeat(500_000 / unit.length)}\n\`@b.md\` @a.md`).map(({ word }) => word)).toEqual([
    'a.md',
  ])
})
