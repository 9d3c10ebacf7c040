import { defineTool } from '@deepseek-ai/dsh-tools'
import { resolve } from 'node:path'
import { expandHome, isInside } from '../core/paths/index.ts'
import { SearchClient, type Place, type SearchAnswer } from '../core/search/index.ts'
import { currentDirectory } from './compat.ts'
import type { Session, ToolExecution } from './dsh-api.ts'
import type { Feature } from './feature.ts'

const DEFAULT_LIMIT = 50
const MAX_LIMIT = 200
const WAIT = { build: 3000, refresh: 15_000 }

/** Tools that create and delete nothing. After any other, the index checks the disk before it answers. */
const HARMLESS = new Set([
  'everything_search',
  'everything_status',
  'read',
  'glob',
  'grep',
  'todo_write',
  'skill',
  'web_search',
  'web_fetch',
])
/** Tools that touch only their `file_path`. */
const SINGLE_FILE = new Set(['write', 'edit'])

const output = {
  schema: { type: 'json' },
  render: (_args: unknown, value: unknown) => [{ type: 'text', text: JSON.stringify(value) }],
} as const

/** DSH's result type wants an index signature, which an interface lacks. */
const asJson = (value: object): Record<string, never> => value as Record<string, never>

function withAdvice(answer: SearchAnswer, content: boolean): SearchAnswer {
  if (!answer.error) return answer
  const advice = content ? 'Use grep to search inside files.' : 'Meanwhile, use glob for names and grep for content.'
  return { ...answer, hint: `${answer.hint} ${advice}` }
}

export function start(feature: Feature): void {
  const { ctx, homes } = feature
  const client = new SearchClient()
  feature.onDispose(() => client.close())

  const here = (session: Session | undefined): string => (session && currentDirectory(ctx, session)) ?? homes.home
  const absolute = (path: string, session: Session | undefined): string =>
    resolve(here(session), expandHome(path, homes.home))
  const placeOf = (session: Session | undefined): Place => ({ homes, workspaces: workspacesOf(session) })
  /** The project, and the current directory once it has moved out of it. */
  function workspacesOf(session: Session | undefined): string[] {
    const project = session?.header.cwd
    return !project ? [] : isInside(here(session), project) ? [project] : [project, here(session)]
  }

  feature.afterTool((exec, _result, session) => {
    const file = (exec.arguments as { file_path?: unknown } | null | undefined)?.file_path
    if (SINGLE_FILE.has(exec.name) && typeof file === 'string') client.touch(absolute(file, session))
    else if (!HARMLESS.has(exec.name)) client.touch()
    return []
  })
  // Between two turns, the user was at work.
  feature.onSessionEvent((_session, { type }) => type === 'turn/start' && client.touch())

  ctx.tools.register(
    defineTool({
      name: 'everything_search',
      description:
        'Find files by name instantly from an index, git-ignored ones included. Best hits first. The result names the roots searched; truncated means more exist.',
      parameters: {
        query: {
          type: 'string',
          required: true,
          description:
            'Literal part of a name, or dir/name. With * or ? it is a pattern: space is AND, | OR, ! NOT, e.g. "*.ts|*.tsx !test".',
        },
        root: { type: 'string', description: 'Only below this folder. Default: all that is indexed.' },
        limit: { type: 'number', description: `Default ${DEFAULT_LIMIT}, at most ${MAX_LIMIT}.` },
        skipNoise: { type: 'boolean', description: 'Leave out node_modules and .git. Default true.' },
        content: { type: 'boolean', description: 'Search inside files. Slow, needs Everything; prefer grep.' },
        caseSensitive: { type: 'boolean' },
      },
      output,
      async execute(
        { query, root, limit = DEFAULT_LIMIT, skipNoise = true, content = false, caseSensitive = false },
        exec: ToolExecution,
      ) {
        const session = exec.agent?.session
        const place = placeOf(session)
        const folder = root?.trim().replace(/^"(.*)"$/, '$1')
        const within = folder
          ? [absolute(folder, session)]
          : content && place.workspaces.length
            ? place.workspaces
            : undefined
        const request = {
          query,
          within,
          skipNoise,
          content,
          caseSensitive,
          wait: WAIT,
          limit: limit < 1 ? DEFAULT_LIMIT : Math.min(Math.floor(limit), MAX_LIMIT),
        }
        return asJson(withAdvice(await client.search(place, request, exec.signal), content))
      },
    }),
  )
  ctx.tools.register(
    defineTool({
      name: 'everything_status',
      description: 'Show which back end serves everything_search, and the size, age and watch coverage of each index.',
      parameters: {},
      output,
      execute: async (_args, exec: ToolExecution) => asJson(await client.status(placeOf(exec.agent?.session))),
    }),
  )
}
