// The workspace that the rows of test/cases/guard*.jsonl assume. Their commands are only ever judged, never run.
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { judgeCall } from '../../../dsh-plugin/core/guard/index.ts'
import { repoPath, run } from '../../../scripts/repo.ts'
import { expand } from '../../cases/secrets.mjs'
import { writeFiles } from '../../support/scratch.ts'

const WINDOWS = { workspace: 'C:\\ws\\app', homes: { home: 'C:\\Users\\dev', dshHome: 'C:\\Users\\dev\\.dsh' } }
const HOMES = { home: '/home/dev', dshHome: '/home/dev/.dsh' }

export const readRows = (name: string) =>
  readFileSync(repoPath('test/cases', name), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))

export function createFixture() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'guard-')))
  const workspace = join(root, 'ws/app')
  const commit = (folder) => {
    const env = { PATH: process.env.PATH, HOME: root }
    run('git', ['init', '-q'], folder, env)
    run('git', ['add', '-A', '--', '.', ':!notes.tmp'], folder, env)
    run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Start'], folder, env)
  }
  writeFiles(workspace, {
    'src/utils.js': 'export const one = 1\n',
    'src/app.ts': '// TODO\n',
    'README.md': '# App\n',
    'package.json': '{"name":"app"}\n',
    '.gitignore': 'node_modules\ndist\n.env\n',
    'notes.tmp': 'notes\n',
  })
  commit(workspace)
  let copies = 0

  /** `committed` files are committed first; `files` are then written without a commit. */
  function contextFor({ tool, files, committed, links }) {
    if (tool === 'pwsh' && !files) return WINDOWS
    if (!files && !committed && !links) return { workspace, homes: HOMES }
    const copy = join(root, `${++copies}/ws/app`)
    cpSync(workspace, copy, { recursive: true })
    if (committed) {
      writeFiles(copy, committed)
      commit(copy)
    }
    writeFiles(copy, Object.fromEntries(Object.entries(files ?? {}).map(([name, text]) => [name, expand(text)])))
    for (const [name, target] of Object.entries(links ?? {})) symlinkSync(target, join(copy, name))
    return { workspace: copy, homes: HOMES }
  }

  function prepare(row) {
    const context = contextFor(row)
    const fill = (_key, value) =>
      typeof value === 'string' ? expand(value.replaceAll('{WS}', context.workspace)) : value
    return { call: { tool: row.tool, arguments: JSON.parse(JSON.stringify(row.arguments), fill) }, context }
  }

  return {
    root,
    workspace,
    prepare,
    judge(row) {
      const { call, context } = prepare(row)
      return judgeCall(call, context)
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  }
}
