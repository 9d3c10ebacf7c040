// Installs the pinned test hosts. Each is skipped while its lockfile is unchanged.
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import which from 'which'
import { repoPath, run } from './repo.ts'

export const hostPath = (host: string, ...parts: string[]): string => repoPath('test/hosts', host, ...parts)
export const VENV_BIN = process.platform === 'win32' ? '.venv/Scripts' : '.venv/bin'

function installOnce(host: string, lockfile: string, folder: string, install: (cwd: string) => void): void {
  const stamp = hostPath(host, folder, '.installed')
  const wanted = createHash('sha256')
    .update(readFileSync(hostPath(host, lockfile)))
    .digest('hex')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return
  console.log(`Installing the ${host} host (once; about a minute)…`)
  install(hostPath(host))
  writeFileSync(stamp, wanted)
}

/** Does nothing unless it is root on a system with apt. */
export function installDebianPackages(...names: string[]): void {
  if (process.getuid?.() !== 0 || !which.sync('apt-get', { nothrow: true })) return
  console.log(`Installing ${names.join(', ')}…`)
  run('apt-get', ['update'])
  run('apt-get', ['install', '-y', '--no-install-recommends', ...names], repoPath(), {
    ...process.env,
    DEBIAN_FRONTEND: 'noninteractive',
  })
}

export function installDsh01(): void {
  installOnce('dsh-0.1', 'package-lock.json', 'node_modules', (cwd) => run('npm', ['ci'], cwd))
}

export function installDsh02(): void {
  const python = which.sync('python3', { nothrow: true }) ?? which.sync('python', { nothrow: true })
  if (!python) {
    if (process.env.CI) throw new Error('Python is missing, so the DSH 0.2 lane cannot run. CI must not skip it.')
    console.warn(`\n${'!'.repeat(70)}\nPython was not found: every DSH 0.2 test is SKIPPED.\n${'!'.repeat(70)}\n`)
    return
  }
  // The wheel runs no shell command on Linux without a sandbox program.
  if (!which.sync('bwrap', { nothrow: true })) installDebianPackages('bubblewrap')
  installOnce('dsh-0.2', 'requirements.txt', '.venv', (cwd) => {
    run(python, ['-m', 'venv', '.venv'], cwd)
    run(join(cwd, VENV_BIN, 'pip'), ['install', '-r', 'requirements.txt'], cwd)
  })
}

export function installEditor(): void {
  installOnce('editor', 'package-lock.json', 'node_modules', (cwd) => {
    // code-server's own install script needs a compiler, and only its logger is of use here.
    run('npm', ['ci', '--ignore-scripts'], cwd)
    run('npm', ['rebuild', 'node'], cwd)
    const env = { ...process.env, PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH }
    const vscode = join(cwd, 'node_modules/code-server/lib/vscode')
    run('npm', ['install', '--omit=dev', '--ignore-scripts'], vscode, env)
    // Its server is not installed, so it would only show an error over every TypeScript file.
    rmSync(join(vscode, 'extensions/typescript-language-features'), { recursive: true })
    try {
      run('npm', ['rebuild', '@vscode/spdlog'], vscode, env)
    } catch {
      console.warn("No compiler: the editor works, but a failed test cannot print the extension's log.")
    }
  })
}

/** The benchmark's npm peers, or the Windows build of Node. */
export function installPackages(host: 'peers' | 'windows'): void {
  installOnce(host, 'package-lock.json', 'node_modules', (cwd) => run('npm', ['ci', '--ignore-scripts'], cwd))
}

/** Chromium from PATH, else from the system's packages, else Playwright's own build. */
export async function installChromium(): Promise<string> {
  const find = (): string | undefined =>
    ['chromium', 'chromium-browser', 'google-chrome']
      .map((name) => which.sync(name, { nothrow: true }))
      .find(Boolean) ?? undefined
  if (!find()) installDebianPackages('chromium', 'fonts-wqy-microhei', 'fonts-dejavu-core')
  const found = find()
  if (found) return found
  run('npx', ['playwright-core', 'install', 'chromium'])
  return (await import('playwright-core')).chromium.executablePath()
}

if (import.meta.main) {
  installDsh01()
  installDsh02()
  installEditor()
  await installChromium()
}
