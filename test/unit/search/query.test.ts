import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { failureOf } from '../../../dsh-plugin/core/search/failure.ts'
import { createSearch } from './fixture.ts'

const FILES = [
  'a.ts',
  'src/pay',
  'src/pay.ts',
  'src/Pay.md',
  'src/repay.ts',
  'src/payments/card.tsx',
  'src/payments/card.test.ts',
  'lib/src/pay',
  'docs/Café menu.md',
  'docs/re\u0301sume\u0301.pdf',
  'docs/ΟΔΟΣ.txt',
  'docs/设计 方案.docx',
  'app/[id].tsx',
  'app/a|b !c.txt',
  'node_modules/pay/pay.js',
  '.git/pay',
]

describe('a query', () => {
  test.each([
    ['pay', ['src/pay', 'lib/src/pay', 'src/Pay.md', 'src/pay.ts', 'src/repay.ts']],
    ['CAFE\u0301 M', ['docs/Café menu.md']],
    ['résumé', ['docs/re\u0301sume\u0301.pdf']],
    ['οδος', ['docs/ΟΔΟΣ.txt']],
    ['计 方', ['docs/设计 方案.docx']],
    ['[id]', ['app/[id].tsx']],
    ['a|b !c', ['app/a|b !c.txt']],
    ['payments/card.t', ['src/payments/card.tsx', 'src/payments/card.test.ts']],
    ['./lib/', ['lib/src/pay']],
    ['~/ws/a.ts', ['a.ts']],
    ['rc/paym', ['src/payments/card.tsx', 'src/payments/card.test.ts']],
    ['*.ts !test !pay', ['a.ts']],
    ['*.md|*.pdf docs/', ['docs/Café menu.md', 'docs/re\u0301sume\u0301.pdf']],
    ['card *.tsx | *.md', ['src/payments/card.tsx']],
    ['?.ts', ['a.ts']],
    ['"é m" *', ['docs/Café menu.md']],
    ['src/**/pay.*', ['src/Pay.md', 'src/pay.ts']],
    ['**/card.ts?', ['src/payments/card.tsx']],
    ['src/*.tsx', ['src/payments/card.tsx']],
    ['//*', []],
  ])('%s finds what it names, best first', async (query, expected) => {
    expect(await createSearch(FILES).find(query)).toEqual(expected)
  })

  test('may be a full path', async () => {
    const search = createSearch(FILES)
    expect(await search.find(`${search.workspace}/src/repay.ts`)).toEqual(['src/repay.ts'])
  })

  test('matches case when asked to', async () => {
    expect(await createSearch(FILES).find('Pay', { caseSensitive: true })).toEqual(['src/Pay.md'])
  })

  test('finds noise when asked to, or when its root lies in noise', async () => {
    const search = createSearch(FILES)
    expect(await search.find('pay.js')).toEqual([])
    expect(await search.find('pay.js', { skipNoise: false })).toEqual(['node_modules/pay/pay.js'])
    expect(await search.find('pay.js', { within: [`${search.workspace}/node_modules/pay`] })).toHaveLength(1)
  })

  test('says whether more hits exist', async () => {
    const search = createSearch(FILES)
    expect((await search.ask('pay', { limit: 4 })).truncated).toBe(true)
    expect((await search.ask('pay', { limit: 5 })).truncated).toBe(false)
  })

  test.each([
    ['*.ts size:>1mb', 'unsupported-syntax'],
    ['<*.ts|*.md>', 'unsupported-syntax'],
    ['*.{ts,md}', 'unsupported-syntax'],
    ['*.ts "open', 'unbalanced-query'],
    ['*.ts |', 'unbalanced-query'],
    ['*.ts !', 'unbalanced-query'],
  ])('%s is refused as %s', async (query, error) => {
    expect(await createSearch(FILES).ask(query)).toMatchObject({ error, hits: [], hint: expect.stringMatching(/\w/) })
  })

  test('with many stars does not backtrack', async () => {
    expect(await createSearch(['a'.repeat(200)]).find(`${'*a'.repeat(60)}*b*a*|x`)).toEqual([])
  })

  test('of any text gets an answer or a named refusal', async () => {
    const search = createSearch(FILES)
    const unit = fc.oneof(
      fc.constantFrom(...'*?/\\"|! <>:.([$^'.split('')),
      fc.string({ unit: 'binary', maxLength: 2 }),
    )
    await fc.assert(
      fc.asyncProperty(fc.string({ unit }), async (query) => {
        const code = await search.ask(query).then(
          ({ error }) => error,
          (error) => failureOf(error).code,
        )
        expect(code).not.toBe('search-failed')
      }),
    )
  })
})
