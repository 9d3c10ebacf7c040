import { dirname } from 'node:path'
import { BridleError, errorMessage, t } from '../text/index.ts'

const DEADLINE_MS = 5000
const MAX_OUTPUT_BYTES = 256 * 1024 ** 2

/** Settings by which a repository makes a reading command start a program. */
const NO_PROGRAMS = {
  'core.fsmonitor': 'false',
  'core.hooksPath': '/dev/null',
  'log.showSignature': 'false',
  'diff.ignoreSubmodules': 'dirty',
  'protocol.allow': 'never',
}
/** Or a diff spells a Chinese file name in octal. */
const PLAIN_NAMES = { 'core.quotePath': 'false' }
/** These compare files with the index, and so run the repository's filters. */
const READS_FILES = new Set(['status', 'diff', 'diff-files', 'diff-index'])
const DIFF_OPTIONS = ['--no-ext-diff', '--no-textconv']

let program: Promise<string> | undefined

/** Windows looks in the current folder first, and `which` follows it; a project must not supply our git. */
async function findGit(): Promise<string> {
  if (process.platform !== 'win32') return 'git'
  const { default: which } = await import('which')
  const found = await which('git.exe', { all: true })
  return found.find((path) => dirname(path) !== process.cwd()) ?? Promise.reject(new Error('git is not on PATH'))
}

function environment(settings: Record<string, string>): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_(?!CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))/.test(name),
  )
  // Unlike `-c`, these variables can carry a key that holds `=`.
  const pairs = Object.entries({ ...settings, ...PLAIN_NAMES }).flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ])
  return {
    ...Object.fromEntries([...inherited, ...pairs]),
    GIT_CONFIG_COUNT: String(pairs.length / 2),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: '',
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
  }
}

async function start(folder: string, args: string[], settings: Record<string, string>): Promise<string | undefined> {
  const { execFile } = await import('node:child_process')
  const git = await (program ??= findGit())
  const options = { env: environment(settings), timeout: DEADLINE_MS, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true }
  return new Promise((resolve, reject) => {
    execFile(git, ['-C', folder, '--no-pager', ...args], options, (error, stdout, stderr) => {
      if (!error) resolve(stdout)
      else if (error.code === 1 || /not a git repository/.test(stderr)) resolve(undefined)
      else reject(new Error(error.killed ? t('it took more than 5 seconds') : stderr.trim() || error.message))
    })
  })
}

async function withoutFilters(folder: string): Promise<Record<string, string>> {
  const keys = await start(folder, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.'], NO_PROGRAMS)
  const emptied = splitNames(keys).map((key) => [key, key.endsWith('.required') ? 'false' : ''])
  return { ...NO_PROGRAMS, ...Object.fromEntries(emptied) }
}

/** The items of `-z` output. */
export const splitNames = (output: string | undefined): string[] => output?.split('\0').filter(Boolean) ?? []

/**
 * Runs a reading git command in `folder`, and gives its output. Undefined means "no": exit code 1, or no
 * repository. It takes no lock, has a deadline, and starts no program that the repository configures.
 */
export async function runGit(folder: string, [verb = '', ...rest]: string[]): Promise<string | undefined> {
  try {
    if (!READS_FILES.has(verb)) return await start(folder, [verb, ...rest], NO_PROGRAMS)
    // A submodule has filters of its own, so its files are left unread.
    const options = ['--ignore-submodules=dirty', ...(verb === 'status' ? [] : DIFF_OPTIONS)]
    return await start(folder, [verb, ...options, ...rest], await withoutFilters(folder))
  } catch (error) {
    throw new BridleError('git-failed', t('git {0} failed: {1}', verb, errorMessage(error)))
  }
}
