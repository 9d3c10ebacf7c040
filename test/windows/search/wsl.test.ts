// Wine starts a Windows program from Linux as WSL does: it quotes the arguments itself, with \" for a quote.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { SearchService } from '../../../dsh-plugin/core/search/service.ts'
import { readSetup } from '../../../dsh-plugin/core/search/setup.ts'
import { buildInThisThread } from '../../../dsh-plugin/core/search/builtin/builder.ts'
import { createScratch } from '../../support/scratch.ts'
import { WINE_ENV } from '../../support/wine.ts'
import { REQUEST } from '../../unit/search/fixture.ts'
import { compileStandIn, installStandIn } from './stand-in.ts'

const scratch = createScratch({ 'pay.sh': '' })
const indexed = [
  'C:\\my app\\pay (1).ts',
  'C:\\my app\\node_modules\\pay.js',
  'C:\\my app\\文档\\pay.md',
  'D:\\pay',
  '\\\\nas\\pay',
]
const es = installStandIn(compileStandIn(scratch.root), join(scratch.root, 'es'), indexed)
const interop = join(scratch.root, 'interop')
const variables = Object.entries(WINE_ENV).map(([name, value]) => `${name}='${value}'`)
// Wine's background programs would keep a pipe open, so the output goes through a file.
const script = `#!/bin/sh\nout=$(mktemp -p '${scratch.root}')\nenv ${variables.join(' ')} wine '${es.folder}/es.exe' "$@" >"$out" 2>&1\ncode=$?\ncat "$out"\nexit $code\n`
writeFileSync(interop, script, { mode: 0o755 })
const service = new SearchService(buildInThisThread, { env: { WSL_DISTRO_NAME: 'Debian', EVERYTHING_ES: interop } })
afterAll(() => (service.indexes.unload(), scratch.remove()))

const search = (query, within) =>
  service.search(readSetup({ homes: scratch.homes, workspaces: [scratch.project] }), { ...REQUEST, query, within })
const paths = async (...args) => (await search(...args)).hits.map(({ path }) => path)

test("Everything covers the Windows drives, and the built-in index WSL's own disk", async () => {
  expect(await paths('pay')).toEqual([
    '/mnt/d/pay',
    '/mnt/c/my app/文档/pay.md',
    '/mnt/c/my app/pay (1).ts',
    join(scratch.project, 'pay.sh'),
  ])
  expect((await search('pay')).roots).toEqual(['*', scratch.project])
})

test.each([
  ['y (1)', '/mnt/c/my app/pay (1).ts'],
  ['文档/pay', '/mnt/c/my app/文档/pay.md'],
  ['*.md|*.js pay', '/mnt/c/my app/文档/pay.md'],
])('%s reaches Everything intact, without a quote', async (query, path) => {
  expect(await paths(query, ['/mnt/c/my app'])).toEqual([path])
  expect(es.calls().at(-1).split('-search*')[1]).not.toContain('"')
})

test('syntax with quotes is refused', async () => {
  await expect(search('"my app" *')).rejects.toThrow('quotes-in-wsl')
})
