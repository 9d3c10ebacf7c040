import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { chooseMcpServers } from '../../../dsh-plugin/core/bundle/index.ts'
import { HOSTS, startDsh } from '../../support/dsh.ts'
import { call } from '../../support/model.ts'

describe.each(HOSTS)('optional MCP servers in DSH $name', (host) => {
  let dsh, env
  const mcpTools = () => dsh.model.last().tools.filter((name) => name.startsWith('mcp__'))
  async function runWith(...servers) {
    await chooseMcpServers(dsh.scratch.homes, 'headless', servers)
    return dsh.headless('Hello', { env })
  }

  beforeAll(async () => {
    dsh = await startDsh(host)
    const bin = join(dsh.scratch.root, 'bin')
    const server = readFileSync(join(import.meta.dirname, 'stdio-server.cjs'), 'utf8')
    mkdirSync(bin)
    writeFileSync(join(bin, 'npx'), `#!${process.execPath}\n${server}`, { mode: 0o755 })
    env = { PATH: bin + delimiter + dsh.scratch.env.PATH }
  })
  afterAll(() => dsh.stop())

  test('a chosen server runs at its pinned version outside the project, beside one that crashes', async () => {
    dsh.model.play(call('mcp__context7__started'))
    await runWith('context7', 'computer-use')
    expect(mcpTools()).toEqual(['mcp__context7__started'])
    expect(dsh.model.last().toolResults[0]).toBe(`@upstash/context7-mcp@4.7.1 in ${dsh.scratch.dshHome}`)
  })

  test.each([
    ['never answers', 'chrome-devtools', '15000', '1500'],
    ['has no npx to start it', 'context7', '- npx', '- ./absent'],
  ])(
    'DSH boots when a server %s',
    async (_what, server, before, after) => {
      await chooseMcpServers(dsh.scratch.homes, 'headless', [server])
      const file = join(dsh.scratch.dshHome, 'profiles/headless/cordis.patch.yml')
      writeFileSync(file, readFileSync(file, 'utf8').replace(before, after))
      expect(await dsh.headless('Hello', { env })).toContain('Done.')
      expect(mcpTools()).toEqual([])
    },
    50_000,
  )

  test('a removed server is gone, and a newly chosen one is there', async () => {
    await runWith('interactive')
    expect(mcpTools()).toEqual(['mcp__interactive__started'])
  })
})
