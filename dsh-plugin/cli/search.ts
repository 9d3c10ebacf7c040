import { InvalidArgumentError, type Command } from 'commander'
import { resolve } from 'node:path'
import { expandHome, findHomes } from '../core/paths/index.ts'
import type { SearchAnswer } from '../core/search/index.ts'
import { t } from '../core/text/index.ts'
import { jsonCommand, print, printable, type OutputOptions } from './output.ts'

const MAX_LIMIT = 10_000
const CLEAR_LINE = '\r\x1b[K'

interface SearchOptions extends OutputOptions {
  root?: string
  limit: number
  noise?: boolean
  caseSensitive?: boolean
  content?: boolean
}

function parseLimit(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_LIMIT) return Number(text)
  throw new InvalidArgumentError(t('Give a whole number from 1 to {0}.', MAX_LIMIT))
}

/** For standard error, so that standard output holds only paths. */
function remarks({ hits, roots, truncated, skipped, warning, ...answer }: SearchAnswer): string[] {
  if (answer.error) return [`bridle: ${answer.detail} ${answer.hint}`]
  return [
    warning && `${warning.detail} ${warning.hint}`,
    skipped && t('Not searched: {0}', skipped.join(', ')),
    !hits.length && t('No file matches in {0}.', roots.join(', ')),
    truncated && t('More files match; --limit shows them.'),
  ].filter((remark) => typeof remark === 'string')
}

async function search(query: string, options: SearchOptions): Promise<void> {
  const { searchOnce } = await import('../core/search/index.ts')
  const homes = findHomes()
  const { root, limit, noise = false, caseSensitive = false, content = false } = options
  const workspaces = [resolve(expandHome(root ?? '.', homes.home))]
  let showsProgress = process.stderr.isTTY
  const showLine = (text: string): void => void (showsProgress && process.stderr.write(CLEAR_LINE + text))
  const answer = await searchOnce(
    { homes, workspaces },
    { query, limit, caseSensitive, content, skipNoise: !noise, within: root || content ? workspaces : undefined },
    (files) => showLine(t('Indexing: {0} files', files)),
  )
  showLine('')
  // An index that has drifted far is built again after the answer.
  showsProgress = false
  print(options, answer, () => answer.hits.map(({ path }) => path.replaceAll('\n', '\uFFFD')).join('\n'))
  if (!options.json) for (const remark of remarks(answer)) console.error(printable(remark))
  if (answer.error) process.exitCode = 1
}

export function addSearchCommands(program: Command): void {
  jsonCommand(program, 'search <query>', t('find files by name'))
    .option('--root <dir>', t('search only this folder'))
    .option('--limit <n>', t('how many files to list'), parseLimit, 50)
    .option('--noise', t('include node_modules and .git'))
    .option('--case-sensitive', t('match case'))
    .option('--content', t('search inside files (needs Everything)'))
    .action(search)
}
