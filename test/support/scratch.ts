import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { repoPath, run } from '../../scripts/repo.ts'

export type Files = Record<string, string | Uint8Array>
export type Scratch = ReturnType<typeof createScratch>

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
}

// Rows of DSH 0.2 that upload logs or usage data unless they are switched off.
const UPLOADERS = ['session-log-deepseek', 'session-telemetry-otel', 'plugin-package-inventory-deepseek']
const KEPT_VARIABLES = ['PATH', 'NODE_EXTRA_CA_CERTS', 'SystemRoot', 'ComSpec', 'PATHEXT', 'TEMP', 'TMPDIR']
const NOWHERE = 'http://127.0.0.1:9'

/**
 * A fresh home, DSH home and git project with `files` committed, and an environment that reaches only
 * loopback. The paths hold spaces and Chinese, as many users' do.
 */
export function createScratch(files: Files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-')))
  const home = join(root, '用户 home')
  const dshHome = join(home, '.dsh')
  const project = join(root, '我的 app')
  const env: Record<string, string | undefined> = {
    ...Object.fromEntries(KEPT_VARIABLES.filter((name) => process.env[name]).map((name) => [name, process.env[name]])),
    HOME: home,
    USERPROFILE: home,
    DSH_HOME: dshHome,
    LANG: 'C.UTF-8',
    DSH_TELEMETRY_DISABLED: '1',
    DEEPSEEK_API_KEY: 'mock',
    DEEPSEEK_BASE_URL: NOWHERE,
    DEEPSEEK_SEARCH_BASE_URL: NOWHERE,
    npm_config_registry: NOWHERE,
    npm_config_update_notifier: 'false',
  }
  writeFiles(home, {
    '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n',
    '.dsh/cordis.patch.yml': UPLOADERS.map((id) => `- { id: ${id}, disabled: true }\n`).join(''),
  })
  mkdirSync(project)
  writeFiles(project, files)
  const git = (...args: string[]) => run('git', args, project, env)
  git('init', '-q')
  git('add', '-A')
  git('commit', '-q', '--allow-empty', '-m', 'Start')

  return {
    root,
    home,
    dshHome,
    project,
    env,
    git,
    homes: { home, dshHome },
    write: (more: Files) => writeFiles(project, more),
    writeSettings: (yaml: string) => writeFiles(dshHome, { 'bridle/config.yml': yaml }),
    /** Runs the built command line in the project. */
    bridle: (args: string[], input = '') =>
      spawnSync(process.execPath, [repoPath('dsh-plugin/dist/cli.js'), ...args], {
        cwd: project,
        env,
        input,
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
      }),
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  }
}
