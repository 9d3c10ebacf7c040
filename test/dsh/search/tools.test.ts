import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { HOSTS, startDsh } from '../../support/dsh.ts'
import { bash, call } from '../../support/model.ts'
import { writeFiles } from '../../support/scratch.ts'

const FILES = {
  '.gitignore': 'dist\nnode_modules\n',
  'src/pay.ts': '',
  'src/Repay.ts': '',
  'dist/pay.js': '',
  'node_modules/pay/pay': '',
  ...Object.fromEntries(Array.from({ length: 210 }, (_, number) => [`data/row-${number}`, ''])),
}
const search = (query, more) => call('everything_search', { query, ...more })
const names = ({ hits }) => hits.map(({ name }) => name)

describe.each(HOSTS)('the search tools in DSH $name', (host) => {
  let dsh
  beforeAll(async () => (dsh = await startDsh(host, { files: FILES })))
  afterAll(() => dsh.stop())

  /** The values of the search tools' calls in one turn. That it ends shows that the index keeps nothing alive. */
  async function play(...calls) {
    dsh.model.play(...calls)
    await dsh.headless('Find files')
    return dsh.model
      .last()
      .toolResults.filter((_, at) => calls[at].name.startsWith('everything_'))
      .map((text) => JSON.parse(text))
  }

  test('they take every parameter, and describe the index', async () => {
    const [plain, noisy, rooted, cased, usual, most, status] = await play(
      search('pay'),
      search('pay', { skipNoise: false, limit: 1 }),
      search('*.js|*.ts', { root: 'dist' }),
      search('Re', { caseSensitive: true }),
      search('row'),
      search('row', { limit: 9999 }),
      call('everything_status'),
    )
    const { project } = dsh.scratch
    expect(plain).toMatchObject({ backend: 'builtin', roots: [project], truncated: false })
    expect(plain.hits[0]).toEqual({ path: join(project, 'src/pay.ts'), name: 'pay.ts', isDir: false })
    expect([plain, noisy, rooted, cased].map(names)).toEqual([
      ['pay.ts', 'pay.js', 'Repay.ts'],
      ['pay'],
      ['pay.js'],
      ['Repay.ts'],
    ])
    expect([usual.hits.length, most.hits.length, most.truncated]).toEqual([50, 200, true])
    expect(status).toMatchObject({ backend: 'builtin', esPath: null, reachable: true, hint: expect.any(String) })
    expect(status.indexes).toMatchObject([{ root: project, state: 'ready', watchedFolders: 4 }])
    const schemas = dsh.model.last().body.tools.filter((tool) => JSON.stringify(tool).includes('"name":"everything_'))
    expect(JSON.stringify(schemas).length).toBeLessThan(1300)
  })

  test('a file that the agent writes, moves or deletes shows in its next call, even with no watch', async () => {
    dsh.scratch.writeSettings('search: { maxWatches: 0 }')
    const answers = await play(
      search('fresh'),
      call('write', { file_path: 'src/new/fresh.ts', content: 'export {}\n' }),
      search('fresh'),
      bash('mv src/new/fresh.ts dist/fresh.js && touch data/fresher'),
      search('fresh'),
    )
    expect(answers.map(names)).toEqual([[], ['fresh.ts'], ['fresher', 'fresh.js']])
  })

  test('what the index cannot answer points to glob or grep, until the user adds the root', async () => {
    writeFiles(dsh.scratch.home, { '文档/pay.pdf': '' })
    expect(
      await play(search('pay', { root: '~/文档' }), search('pay', { content: true }), search('*.ts size:>1mb')),
    ).toMatchObject([
      { error: 'root-not-indexed', hint: expect.stringContaining('glob') },
      { error: 'content-needs-everything', hint: expect.stringContaining('grep') },
      { error: 'unsupported-syntax', detail: expect.stringContaining('size:>1mb') },
    ])
    dsh.scratch.writeSettings('search: { roots: [~/文档] }')
    expect((await play(search('pay', { root: '~/文档' }))).map(names)).toEqual([['pay.pdf']])
  })
})
