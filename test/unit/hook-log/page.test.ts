import { beforeAll, expect, test } from 'vitest'
import { createPager } from '../../../dsh-plugin/core/hook-log/page.ts'
import { createLog } from './logs.ts'
import { freshFolder, read } from './read.ts'

let pager
const page = (filter, more = {}) => pager({ filter: { text: '', ...filter }, offset: 0, limit: 3, ...more })
const targets = ({ rows }) => rows.map(({ target }) => target)

beforeAll(async () => {
  const log = createLog().turn()
  for (let index = 0; index < 1000; index++) {
    if (index === 500) log.event('compaction/start').end().turn()
    log.guarded(`Echo ${index}`, ...(index % 400 === 7 ? ['deny', 'rule', '不可以 (a+'] : []))
  }
  pager = createPager((await read(log.save(freshFolder()))).entries)
})

test('a page is a window on the rows, newest first', () => {
  expect(page({}).total).toBe(1001)
  expect(targets(page({}, { offset: 10 }))).toEqual(['Echo 989', 'Echo 988', 'Echo 987'])
})

test('a search wants all its words, in any case and column, and takes them literally', () => {
  expect(targets(page({ text: 'echo 407 不可以 (a+' }))).toEqual(['Echo 407'])
  expect(page({ text: '.*' }).total).toBe(0)
})

test('filters combine, and a hidden selection is still described', () => {
  const [newest] = page({}).rows
  expect(page({ only: 'denials', tool: 'bash' }, { selectedId: newest.id })).toMatchObject({
    total: 3,
    selected: { row: newest, index: -1 },
  })
  expect(page({ only: 'denials', hook: 'guard' }).total).toBe(0)
})

test('the strip marks turns and compactions, and each loud bar leads to its row', () => {
  const { strip } = page({})
  expect(strip.filter(({ startsTurn }) => startsTurn).map(({ turn }) => turn)).toEqual([1, 2])
  expect(strip.filter(({ compacted }) => compacted)).toHaveLength(1)
  const loud = strip.filter(({ loudest }) => loudest.tone === 'denied')
  expect(loud.map(({ loudest }) => targets(page({}, { offset: loudest.index }))[0])).toEqual([
    'Echo 7',
    'Echo 407',
    'Echo 807',
  ])
})
