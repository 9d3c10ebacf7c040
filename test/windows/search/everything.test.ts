import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, beforeEach, describe, expect, test } from 'vitest'
import { repoPath } from '../../../scripts/repo.ts'
import { writeFiles } from '../../support/scratch.ts'
import { createWindowsScratch, windowsPath } from '../../support/wine.ts'
import { compileStandIn, installStandIn } from './stand-in.ts'

const tools = createWindowsScratch()
const program = compileStandIn(tools.root)
afterAll(tools.remove)

const IN_WORKSPACE = [
  'src\\pay.ts',
  'src\\Pay',
  'repay.md',
  'node_modules\\pay\\pay.js',
  '.git\\pay',
  '文档\\设计 方案.docx',
  'café.txt',
  'cafe.txt.old',
  '-exit',
  'a !b.txt',
]
let scratch, workspace, ws
beforeEach(() => {
  scratch = createWindowsScratch()
  workspace = join(scratch.root, 'my app')
  ws = windowsPath(workspace)
  writeFiles(workspace, { 'src/pay.ts': '' })
})
afterEach(() => scratch.remove())

const install = (folder = '.dsh/bin/everything', more = []) =>
  installStandIn(program, join(scratch.root, folder), [
    ...IN_WORKSPACE.map((path) => `${ws}\\${path}`),
    'D:\\pay.txt',
    `${ws} 2\\pay.ts`,
    ...more,
  ])
const configure = (everything) =>
  writeFiles(scratch.root, { '.dsh/bridle/config.yml': JSON.stringify({ search: { everything } }) })
const paths = ({ hits }) => hits.map(({ path }) => path.replace(`${ws}\\`, ''))
const here = (more) => ({ within: [ws], ...more })

function session(steps, env) {
  const { stdout, stderr, status } = scratch.node([windowsPath(join(import.meta.dirname, 'session.ts'))], {
    cwd: workspace,
    input: JSON.stringify(steps),
    env,
  })
  if (status !== 0) throw new Error(stderr)
  return JSON.parse(stdout)
}

describe('a search through Everything', () => {
  test('makes the verified call, and ranks what comes back', () => {
    const es = install()
    const cli = scratch.node([windowsPath(repoPath('dsh-plugin/dist/cli.js')), 'search', 'pay', '--root', ws, '--json'])
    expect(JSON.parse(cli.stdout)).toMatchObject({ backend: 'everything', roots: [ws], truncated: false })
    expect(paths(JSON.parse(cli.stdout))).toEqual(['src\\Pay', 'src\\pay.ts', 'repay.md'])
    expect(es.calls().at(-1).replace(/^\d+ /, '')).toBe(
      `es.exe -cp 65001 -txt -no-header -no-case -no-p -no-w -offset 0 -timeout 2000 -n 5050 -search* file: "${ws}\\" !"\\node_modules\\" !"\\.git\\" "pay"`,
    )
  })

  test('takes each kind of query and option', () => {
    install()
    const cases = [
      ['计 方', here(), ['文档\\设计 方案.docx']],
      ['a !b', here(), ['a !b.txt']],
      ['src/pay.', here(), ['src\\pay.ts']],
      ['cafe', here(), ['cafe.txt.old', 'café.txt']],
      ['Pay', { within: [ws.toLowerCase()], caseSensitive: true }, ['src\\Pay']],
      ['pay.js', here({ skipNoise: false }), ['node_modules\\pay\\pay.js']],
      ['pay.t', {}, ['D:\\pay.txt', `${ws} 2\\pay.ts`, 'src\\pay.ts']],
      ['*.ts|*.md !re', here(), ['src\\pay.ts']],
      ['**/*.md', here(), ['repay.md']],
      ['src/*.ts', here(), ['src\\pay.ts']],
      ['src/**/pay.*', here(), ['src\\pay.ts']],
      ['pay', { within: [`${ws}\\node_modules`] }, ['node_modules\\pay\\pay.js']],
    ]
    expect(session(cases.map(([query, more]) => ['search', query, more])).map(paths)).toEqual(
      cases.map((row) => row[2]),
    )
  })

  test('lets no query become a switch or leave its root', () => {
    install()
    const queries = [
      '-exit',
      'x" | "pay',
      '/api',
      'pay\n-exit',
      '| *.txt',
      '*.x> | <pay.txt',
      '*.x" pay',
      '*.x | D:\\',
      '-exit *',
    ]
    const answers = session(queries.map((query) => ['search', query, here()]))
    expect(answers.map((answer) => answer.error ?? paths(answer).join())).toEqual([
      '-exit',
      '',
      '',
      '',
      'unbalanced-query',
      'unbalanced-query',
      'unbalanced-query',
      '',
      '-exit',
    ])
  })

  test('keeps exact and prefix matches that name order would cut', () => {
    install(undefined, [
      ...Array.from({ length: 6000 }, (_, number) => `E:\\a${number}-zip`),
      'E:\\deep\\er\\zip',
      'E:\\zipper',
    ])
    const [answer] = session([['search', 'zip', { limit: 3 }]])
    expect(answer).toMatchObject({ truncated: true, roots: ['*'] })
    expect(paths(answer)).toEqual(['E:\\deep\\er\\zip', 'E:\\zipper', 'E:\\a0-zip'])
  })

  test('looks inside files only below a root', () => {
    install()
    const [, quoted, plain, rootless] = session([
      ['write', 'repay.md', 'say "hi" | there'],
      ['search', '"hi" |', here({ content: true })],
      ['search', 'there', here({ content: true })],
      ['search', '*.md content:hi'],
    ])
    expect([paths(quoted), paths(plain), rootless.error]).toEqual([['repay.md'], ['repay.md'], 'content-needs-root'])
  })

  test('ends es.exe when it is superseded or takes too long', () => {
    const es = install()
    expect(
      session([
        ['supersede', 'never-answers', windowsPath(join(es.folder, 'calls.txt'))],
        ['search', 'never-answers'],
      ]),
    ).toMatchObject([{ outcome: 'AbortError', beforeKillTimer: true }, { error: 'everything-timeout' }])
  })

  test('leaves a workspace that Everything does not index to the built-in index', () => {
    installStandIn(program, join(scratch.root, '.dsh/bin/everything'), ['D:\\pay.txt'])
    const [answer] = session([['search', 'pay']])
    expect([paths(answer), answer.roots]).toEqual([
      ['D:\\pay.txt', 'src\\pay.ts'],
      ['*', ws],
    ])
  })
})

describe('the connection', () => {
  test('finds the 1.5a instance, remembers it, and follows a change', () => {
    const es = install()
    es.runAs('1.5a')
    const [status, , , after] = session([
      ['status'],
      ['search', 'pay'],
      ['write', windowsPath(join(es.folder, 'running.txt'))],
      ['search', 'pay'],
    ])
    expect(status).toMatchObject({ backend: 'everything', reachable: true, instance: '1.5a', indexes: [] })
    expect(es.calls().find((call) => call.includes('"pay"'))).toContain('-instance "1.5a"')
    expect(after.backend).toBe('everything')
  })

  test('starts Everything once, as the configured instance', () => {
    const es = install()
    es.runAs(undefined)
    es.addApp()
    configure({ instance: 'my own' })
    const [first, , , second] = session([
      ['search', 'pay'],
      ['remove', windowsPath(join(es.folder, 'running.txt'))],
      ['unload'],
      ['search', 'pay'],
    ])
    expect(first.backend).toBe('everything')
    expect(second).toMatchObject({
      backend: 'builtin',
      hits: [{ name: 'pay.ts' }],
      warning: { error: 'everything-not-running' },
    })
    expect(es.calls().filter((call) => call.includes('-startup'))).toEqual([
      expect.stringContaining('-instance "my own"'),
    ])
  })

  test.each([
    ['a quoted path', (folder) => ({ EVERYTHING_ES: `"${folder}\\es.exe"` })],
    ['the folder', (folder) => ({ EVERYTHING_ES: folder })],
    ['Everything.exe beside it', (folder) => ({ EVERYTHING_ES: `${folder}\\Everything.exe` })],
    ['PATH', (folder) => ({ WINEPATH: folder })],
  ])('finds es.exe by %s', (_, env) => {
    const folder = windowsPath(install('工具 box').folder)
    expect(session([['status']], env(folder))).toMatchObject([{ backend: 'everything', esPath: `${folder}\\es.exe` }])
  })

  test.each(['PROGRAMFILES', 'ProgramFiles(x86)', 'LocalAppData'])('finds es.exe below %s', (variable) => {
    const folder = windowsPath(install('apps/Everything').folder)
    const [, status] = session([['setVariable', variable, windowsPath(join(scratch.root, 'apps'))], ['status']])
    expect(status.esPath).toBe(`${folder}\\es.exe`)
  })

  test('never runs an es.exe that lies in the project', () => {
    const es = install('my app')
    expect(session([['status']], { WINEPATH: '.' })).toMatchObject([{ backend: 'builtin', esPath: null }])
    expect(es.calls()).toEqual([])
  })

  test.each([
    ['es-path-wrong', () => configure({ path: 'C:\\nowhere\\es.exe' })],
    ['es-is-everything', () => configure({ path: 'C:\\Tools\\Everything.exe' })],
    ['es-cannot-start', () => writeFiles(scratch.root, { '.dsh/bin/everything/es.exe': 'a web page' })],
    ['es-too-old', () => install().failWith(6)],
    ['everything-failed', () => install().failWith(7)],
    ['everything-not-running', () => install().runAs(undefined)],
  ])('reports %s with a hint', (error, arrange) => {
    arrange()
    mkdirSync(join(scratch.root, 'other'))
    const problem = { error, hint: expect.stringMatching(/\w/) }
    expect(
      session([
        ['status'],
        ['search', 'pay'],
        ['search', 'pay', { within: [windowsPath(join(scratch.root, 'other'))] }],
      ]),
    ).toMatchObject([problem, { hits: [{ name: 'pay.ts' }], warning: problem }, { hits: [], ...problem }])
  })
})

test('without Everything, the built-in index answers and follows changes', () => {
  writeFiles(workspace, { 'node_modules/pay.js': '', '文档/Pay 方案.md': '' })
  const [first, , , second, status] = session([
    ['search', 'pay'],
    ['write', 'src\\new\\pay.css'],
    ['rename', 'src', 'Lib'],
    ['search', 'lib\\*.css|lib/pay', { within: [`${ws.toLowerCase()}\\`] }],
    ['status'],
  ])
  expect(first).toEqual({ hits: expect.anything(), truncated: false, backend: 'builtin', roots: [ws] })
  expect(paths(first)).toEqual(['src\\pay.ts', '文档\\Pay 方案.md'])
  expect(second.hits.map(({ name }) => name)).toEqual(['pay.ts', 'pay.css'])
  expect(status).toMatchObject({
    reachable: true,
    hint: expect.stringContaining('voidtools'),
    indexes: [{ state: 'ready', files: 4 }],
  })
})
