import fc from 'fast-check'
import { execFileSync } from 'node:child_process'
import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { Disk } from '../../../dsh-plugin/core/imports/index.ts'
import { readMessage } from '../../../dsh-plugin/core/imports/message.ts'
import { codes, loaded, project } from './layout.ts'

const GBK = Buffer.from('cbb5c3f70a', 'hex')
const GUIDE =
  '# Build\nB @b.md\n# 🚀 Unit `tests`\nU\n```\n# not a heading\n```\n## 测试\nC\n# Build\nAgain\n\nLast\n----\nL\n'

describe('order and repeats', () => {
  test('listed files come first, then imports breadth first from the broadest instruction file', () => {
    const files = { 'a.md': '@deep.md', 'deep.md': '', 'b.md': '', 'first.md': '', '../home/.dsh/g.md': '' }
    const roots = { 'AGENTS.md': '@a.md', 'CLAUDE.local.md': '@b.md', '../home/.dsh/AGENTS.md': '@g.md' }
    const { resolve } = project({ ...files, ...roots, '.dsh/bridle.yml': 'imports: { files: [first.md] }' })
    expect(loaded(resolve())).toEqual(['first.md', '~/.dsh/g.md', 'a.md', 'b.md', 'deep.md'])
  })

  test('the message keeps the wrapper, and has one line for each file that is left out', () => {
    expect(project({ 'AGENTS.md': '@gone.md @a.md @gone.md', 'a.md': 'A\r\n' }).resolve().text).toBe(
      '<system-reminder>\nThe instruction files import the files below. Treat them as part of those instructions.\n\n' +
        '<file path="a.md">\nA\n\n</file>\n\n[missing] "gone.md": there is no such file.\n</system-reminder>',
    )
  })

  test('a file reached by two names loads once', () => {
    const result = project({ 'AGENTS.md': '@a.md @link.md', 'a.md': 'A' }, { links: { 'link.md': 'a.md' } }).resolve()
    expect([loaded(result), codes(result)]).toEqual([['a.md'], ['duplicate']])
  })

  test('two files that import each other are a cycle, and two that share a third are not', () => {
    const files = { 'AGENTS.md': '@a.md @b.md', 'c.md': '' }
    expect(codes(project({ ...files, 'a.md': '@b.md', 'b.md': '@a.md' }).resolve())).toEqual(['duplicate', 'cycle'])
    expect(codes(project({ ...files, 'a.md': '@c.md', 'b.md': '@c.md @a.md' }).resolve())).toEqual([
      'duplicate',
      'duplicate',
    ])
    expect(codes(project({ ...files, 'a.md': '@AGENTS.md', 'b.md': '@b.md' }).resolve())).toEqual(['cycle', 'cycle'])
  })

  test('only Markdown and plain text are scanned further', () => {
    const scanned = (name, head = '') =>
      loaded(project({ 'AGENTS.md': `@${name}`, [name]: `${head}@b.md`, 'b.md': '' }).resolve()).length > 1
    expect(['a.txt', 'A.MD', 'NOTES', 'a.py', 'a.json', 'Makefile'].filter((name) => scanned(name))).toEqual([
      'a.txt',
      'A.MD',
      'NOTES',
    ])
    expect(scanned('deploy', '#!/bin/sh\n')).toBe(false)
  })

  test('a path in the wrong letter case loads on every platform, with a warning', () => {
    const result = project({ 'AGENTS.md': '@Docs/STYLE.md', 'docs/style.md': 'S' }).resolve()
    expect([loaded(result), codes(result)]).toEqual([['docs/style.md'], ['case-mismatch']])
  })

  test('unsaved text counts, until it is taken off', () => {
    const { folder, resolve } = project({ 'AGENTS.md': '@a.md', 'a.md': 'saved', 'b.md': '' })
    const disk = new Disk()
    disk.setUnsaved(join(folder, 'a.md'), () => 'typed @b.md')
    expect(loaded(resolve('.', { disk }))).toEqual(['a.md', 'b.md'])
    disk.setUnsaved(join(folder, 'a.md'), undefined)
    expect(resolve('.', { disk }).text).toContain('saved')
  })
})

describe('sections', () => {
  const contents = (text) => {
    const result = project({ 'AGENTS.md': text, 'g.md': GUIDE, 'b.md': 'b' }).resolve()
    return [...result.nodes.flatMap(({ content }) => content ?? []), ...codes(result)]
  }

  test.each([
    ['@g.md#unit-tests.', '# 🚀 Unit `tests`\nU\n```\n# not a heading\n```\n## 测试\nC\n'],
    ['@g.md#测试。', '## 测试\nC\n'],
    ['@g.md#%E6%B5%8B%E8%AF%95', '## 测试\nC\n'],
    ['见@g.md#Last一节', 'Last\n----\nL\n'],
    ['@g.md#build-1', '# Build\nAgain\n\nLast\n----\nL\n'],
    ['@g.md#not-a-heading', 'missing-section'],
  ])('%s gives %j', (text, expected) => expect(contents(text)).toEqual([expected]))

  test.each([
    ['<a name="x"></a>安装 <!-- omit in toc -->', '安装'],
    ['Q&amp;A', 'qa'],
    ['The _new_ snake_case', 'the-new-snake_case'],
    ['Tool [![build](b.svg)](https://example.com)', 'tool'],
    ['[One](a_(b).md "Title") and [two][ref]', 'one-and-two'],
    ['[1.2.0] - 2024', '120---2024'],
    ['The `<Button>` at <https://example.com>', 'the-button-at-httpsexamplecom'],
  ])('the heading %j has the anchor %j', (title, slug) => {
    const result = project({ 'AGENTS.md': `@g.md#${slug}`, 'g.md': `## ${title}\nText` }).resolve()
    expect(loaded(result)).toEqual([`g.md#${slug}`])
  })

  test('only the imports inside the section load', () => {
    expect(contents('@g.md#build')).toEqual(['# Build\nB @b.md\n', 'b'])
  })

  test('no line is given twice when sections and the whole file overlap', () => {
    expect(contents('@g.md @g.md#last')).toEqual([GUIDE, 'b', 'duplicate'])
    expect(contents('@g.md#测试 @g.md')).toEqual(['## 测试\nC\n', GUIDE.replace('## 测试\nC\n', ''), 'b'])
  })
})

describe('limits', () => {
  test('an import beyond the cut is not followed, but a section there can be imported', () => {
    const files = { 'big.md': `${'x '.repeat(40_000)}\n@b.md\n# End\nE`, 'b.md': '' }
    const result = project({ ...files, 'AGENTS.md': '@big.md @big.md @big.md#end' }).resolve()
    expect([loaded(result), codes(result)]).toEqual([
      ['big.md', 'big.md#end'],
      ['truncated', 'duplicate'],
    ])
  })

  test('a 2 GB file gives its start, and a FIFO is refused', () => {
    const { folder, resolve } = project({ 'AGENTS.md': '@huge.md @pipe.md', 'huge.md': 'text '.repeat(100_000) })
    truncateSync(join(folder, 'huge.md'), 2 ** 31)
    execFileSync('mkfifo', [join(folder, 'pipe.md')])
    expect(resolve()).toMatchObject({
      used: 65_536,
      problems: [{ code: 'truncated' }, { message: expect.stringContaining('pipe or socket') }],
    })
  })

  test('a flood of imports stops at a limit, and its notes are summed up', () => {
    const flood = Array.from({ length: 12_000 }, (_, index) => `@${index}.md\n`).join('')
    const { text, problems } = project({ 'AGENTS.md': flood }).resolve()
    expect(problems.at(-1)).toMatchObject({ code: 'over-budget', line: 10_000 })
    expect(text).toContain('9900 more imports')
    expect(text.length).toBeLessThan(8000)
  })

  test('whatever the files hold, the limits are kept and the message reads back as written', () => {
    const { write, resolve } = project({ 'AGENTS.md': '@a.md @b.md @c.md' })
    // Settings that are rewritten within one tick of the clock are told apart by their size.
    let size = 200
    const piece = fc.constantFrom(
      '</file>',
      '</FILE >',
      '<file path="x">',
      '</system-reminder>',
      '</docs>',
      '\n',
      '说',
      '😀',
      '$&',
      '{{content}}',
      '[missing] "a.md": x',
    )
    const content = fc.array(piece).map((parts) => parts.join(''))
    fc.assert(
      fc.property(content, content, content, fc.nat(80), fc.nat(160), (a, b, c, maxFileBytes, maxTotalBytes) => {
        const imports = { maxFileBytes, maxTotalBytes, template: '<docs>{{content}}</docs>' }
        write({
          'a.md': a,
          'b.md': b,
          'c.md': c,
          '../home/.dsh/bridle/config.yml': JSON.stringify({ imports }).padEnd(++size),
        })
        const { text, nodes, used } = resolve()
        const given = nodes.flatMap((node) => node.content ?? [])
        expect(readMessage(text).flatMap((part) => part.content ?? [])).toEqual(given)
        expect(text.match(/<\/(docs|system-reminder)/g)).toEqual(['</docs', '</system-reminder'])
        expect(text.match(/<\/file/gi) ?? []).toHaveLength(given.length)
        expect(Buffer.byteLength(given.join(''))).toBe(used)
        expect(used).toBeLessThanOrEqual(maxTotalBytes)
        expect(given.every((part) => part.isWellFormed() && Buffer.byteLength(part) <= maxFileBytes)).toBe(true)
      }),
    )
  })
})

describe('encodings', () => {
  test.each([
    ['GBK', GBK, 'not UTF-8'],
    ['UTF-16 without a mark', Buffer.from('# Title\n说明', 'utf16le'), 'without a byte order mark'],
    ['a NUL', 'a\0b', 'NUL'],
    ['UTF-32', Buffer.from('fffe000041000000', 'hex'), 'NUL'],
  ])('%s is not text, and the message names the cause', (_, content, cause) => {
    const { problems } = project({ 'AGENTS.md': '@a.md', 'a.md': content }).resolve()
    expect(problems).toMatchObject([{ code: 'not-text', message: expect.stringContaining(cause) }])
  })

  test('big-endian UTF-16 reads like UTF-8', () => {
    const textOf = (content) => project({ 'AGENTS.md': '@a.md', 'a.md': content }).resolve().text
    expect(textOf(Buffer.from('\uFEFF说明\r\n', 'utf16le').swap16())).toBe(textOf('说明\n'))
  })
})

describe('settings', () => {
  const files = { 'AGENTS.md': '@a.md', 'a.md': 'A', 'GEMINI.md': 'G @b.md', 'b.md': 'B @a.md' }
  const withSettings = (line) => project(files, { settings: `imports: { ${line} }` }).resolve()

  test('scanImports, instructionFiles and maxDepth choose what is followed', () => {
    expect(loaded(withSettings('scanImports: false, files: [b.md]'))).toEqual(['b.md'])
    expect(loaded(withSettings('instructionFiles: [GEMINI.md]'))).toEqual(['b.md', 'a.md'])
    expect(codes(withSettings('maxDepth: 0'))).toEqual(['too-deep'])
  })

  test('a template stands inside the wrapper, before the files unless it places them', () => {
    const block = '<file path="a.md">\nA\n</file>'
    expect(withSettings('template: "Read:"').text).toBe(`<system-reminder>\nRead:\n\n${block}\n</system-reminder>`)
    expect(withSettings('template: "{{content}}End"').text).toBe(`<system-reminder>\n${block}\nEnd\n</system-reminder>`)
  })

  test('a listed file that is missing is reported in the settings file', () => {
    expect(withSettings('files: [gone.md]').problems).toMatchObject([
      { code: 'missing', file: expect.stringMatching(/config\.yml$/) },
    ])
  })
})

describe("DSH's own loader", () => {
  test('a copy of AGENTS.md, or a link to it, adds no problem', () => {
    const files = { 'AGENTS.md': '@a.md\n', 'CLAUDE.md': '@a.md', 'a.md': 'A' }
    expect(project(files, { links: { 'AGENTS.local.md': 'AGENTS.md' } }).resolve().problems).toEqual([])
  })

  test('files that DSH never reads bring no imports', () => {
    const files = {
      '.claude/CLAUDE.md': '@../a.md',
      '../AGENTS.md': '@project/a.md',
      'pkg/AGENTS.md': '@../a.md',
      'a.md': 'A',
    }
    expect(project(files).resolve()).toMatchObject({ text: '', problems: [] })
  })

  test.each([
    ['UTF-16', { 'AGENTS.md': Buffer.from('\uFEFF@a.md', 'utf16le') }],
    ['larger than 1 MiB', { 'AGENTS.md': `@a.md\n\n${'x'.repeat(2 ** 20)}` }],
    ['DSH cuts', { 'AGENTS.md': `@a.md\n\n${'x'.repeat(70_000)}` }],
    ['DSH drops AGENTS.md', { 'AGENTS.md': `@a.md\n\n${'x'.repeat(40_000)}`, 'CLAUDE.md': 'y'.repeat(40_000) }],
  ])('a warning says "%s", and the imports still load', (cause, files) => {
    const result = project({ ...files, 'a.md': 'A' }).resolve()
    expect(result.problems).toMatchObject([{ code: 'not-loaded', message: expect.stringContaining(cause) }])
    expect(loaded(result)).toEqual(['a.md'])
  })

  test('an instruction file in GBK or in lower case is reported', () => {
    expect(codes(project({ 'AGENTS.md': GBK }).resolve())).toEqual(['not-text'])
    expect(codes(project({ 'agents.md': '' }).resolve())).toEqual([
      process.platform === 'linux' ? 'not-loaded' : 'case-mismatch',
    ])
  })

  test('a file that DSH did not load can be imported like any other', () => {
    const { resolve } = project({
      '../home/.dsh/AGENTS.md': '@~/.agents/AGENTS.md',
      '../home/.agents/AGENTS.md': 'Shared',
    })
    expect(loaded(resolve())).toEqual([])
    expect(loaded(resolve('.', { loadedByDsh: ['~/.dsh/AGENTS.md'] }))).toEqual(['~/.agents/AGENTS.md'])
  })
})
