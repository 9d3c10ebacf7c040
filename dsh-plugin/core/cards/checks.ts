// The shipped cards that speak only when there is something to report. Each check gives that, or undefined.
import { isIgnored, runGit } from '../git/index.ts'
import { isTestMaterial, startsWith, type Activity } from '../guard/index.ts'
import { isKeyStore } from '../secrets/index.ts'
import { isKnown } from '../shell/index.ts'

/** What one agent has been shown and has done. */
export interface Hand {
  shownAt: Map<string, number>
  edits: number
}

export interface Occasion {
  activity: Activity
  /** The text of the call's result. */
  output: () => string
  hand: Hand
}

type Check = (occasion: Occasion) => string | undefined | Promise<string | undefined>

const EDITS_PER_REMINDER = 50
const MAX_LISTED = 8
const SCRIPT_FILES = ['js', 'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'mts', 'cts', 'vue', 'svelte']
const DEBUG_LOG = /^(?![ \t]*(\/\/|\*))[^\n]{0,400}?\bconsole\.log\(/gm

const listing = (label: string, items: string[]): string | undefined =>
  items.length ? `${label}: ${[...new Set(items)].slice(0, MAX_LISTED).join(', ')}` : undefined

const countLogs = (text: string): number => (text.includes('console.log(') ? (text.match(DEBUG_LOG)?.length ?? 0) : 0)

const logsJustWritten: Check = ({ activity: { writes, zone } }) =>
  listing(
    'Added in',
    writes
      .filter(({ path }) => SCRIPT_FILES.includes(zone.paths.extname(path).slice(1)) && zone.within(zone.project, path))
      .filter(({ content, replaces = '' }) => countLogs(content) > countLogs(replaces))
      .map(({ path }) => zone.name(path)),
  )

const logsAboutToShip: Check = async ({ activity: { zone, commands } }) => {
  if (!zone.disk.projectRoot(zone.project)) return
  // By now a commit in the same call has taken the changes out of the index.
  const range = commands.some((command) => startsWith(command, 'git commit')) ? ['HEAD~', 'HEAD'] : ['--cached']
  if (range[1] && !(await runGit(zone.project, ['rev-parse', '--verify', '--quiet', 'HEAD~']))) return
  const pathspecs = SCRIPT_FILES.map((extension) => `*.${extension}`)
  const options = ['-U0', '--no-color', '--no-prefix', '-Gconsole\\.log\\(']
  const files =
    (await runGit(zone.project, ['diff', ...options, ...range, '--', ...pathspecs]))?.split(/^\+\+\+ /m).slice(1) ?? []
  const added = (diff: string): string => (diff.match(/(?<=^\+).*/gm) ?? []).join('\n')
  return listing(
    'Added in',
    files.filter((diff) => countLogs(added(diff))).map((diff) => diff.slice(0, diff.search(/[\t\n]/))),
  )
}

const unignoredKeyStores: Check = async ({ activity: { writes, zone } }) => {
  const stores = writes
    .map(({ path }) => path)
    .filter(
      (path) => isKeyStore(path) && isKnown(path) && zone.within(zone.project, path) && !isTestMaterial(zone, path),
    )
  if (!stores.length || !zone.disk.projectRoot(zone.project)) return
  const checked = [...new Set(stores)].slice(0, MAX_LISTED)
  const ignored = await Promise.all(
    checked.map((path) => isIgnored(zone.project, zone.disk.realPath(path)).catch(() => true)),
  )
  return listing(
    'Not ignored',
    checked.filter((_, index) => !ignored[index]).map((path) => zone.name(path)),
  )
}

const pullRequest: Check = ({ output }) => {
  const [url, repository, number] = /https:\/\/([\w.-]+\/[\w.-]+\/[\w.-]+)\/pull\/(\d+)/.exec(output()) ?? []
  return url && `URL: ${url}\nReview: gh pr review ${number} --repo ${repository?.replace(/^github\.com\//, '')}`
}

export const CHECKS = new Map<string, Check>([
  ['long-command', ({ activity }) => (activity.commands.every(({ detached }) => !detached) ? '' : undefined)],
  ['console-log-edited', logsJustWritten],
  ['console-log-changed', logsAboutToShip],
  ['compact-soon', ({ hand }) => (++hand.edits % EDITS_PER_REMINDER ? undefined : `Edits so far: ${hand.edits}`)],
  ['pull-request', pullRequest],
  ['key-store-not-ignored', unignoredKeyStores],
])
