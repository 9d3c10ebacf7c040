import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { onTestFinished } from 'vitest'
import { wordAnswer } from '../../../dsh-plugin/core/search/answers.ts'
import { buildInThisThread } from '../../../dsh-plugin/core/search/builtin/builder.ts'
import { SearchService } from '../../../dsh-plugin/core/search/service.ts'
import { readSetup } from '../../../dsh-plugin/core/search/setup.ts'
import { writeFiles } from '../../support/scratch.ts'

export const REQUEST = {
  limit: 50,
  skipNoise: true,
  caseSensitive: false,
  content: false,
  wait: { build: Infinity, refresh: Infinity },
}

const emptyFiles = (paths) => Object.fromEntries(paths.map((path) => [path, '']))

/** A workspace inside a home folder, and a search service in this thread. Both end with the test. */
export function createSearch(paths = [], { settings = '', build = buildInThisThread } = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-search-')))
  const homes = { home: join(base, 'home'), dshHome: join(base, 'dsh') }
  const workspace = join(homes.home, 'ws')
  const place = { homes, workspaces: [workspace] }
  mkdirSync(workspace, { recursive: true })
  writeFiles(workspace, emptyFiles(paths))
  writeFiles(homes.dshHome, { 'bridle/config.yml': settings })
  const service = new SearchService(build, { env: {} })
  function remove() {
    service.indexes.unload()
    rmSync(base, { recursive: true, force: true })
  }
  onTestFinished(remove)
  const ask = async (query, more = {}) =>
    wordAnswer(await service.search(readSetup(place), { ...REQUEST, query, ...more }))

  return {
    base,
    homes,
    workspace,
    place,
    indexes: service.indexes,
    remove,
    ask,
    find: async (query, more) => (await ask(query, more)).hits.map(({ path }) => relative(workspace, path)),
    write: (...more) => writeFiles(workspace, emptyFiles(more)),
    status: (root = workspace) => service.indexes.status(homes, root),
  }
}
