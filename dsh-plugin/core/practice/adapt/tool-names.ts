import { parser } from '@lezer/markdown'
import type { Platform } from '../../paths/index.ts'

const DSH_NAMES = new Map(
  Object.entries({
    Read: 'read',
    NotebookRead: 'read',
    Write: 'write',
    Glob: 'glob',
    Grep: 'grep',
    Skill: 'skill',
    Edit: 'edit',
    MultiEdit: 'edit',
    NotebookEdit: 'edit',
    LS: 'glob',
    BashOutput: 'job_output',
    KillShell: 'job_kill',
    Task: 'subagent',
    Agent: 'subagent',
    TodoWrite: 'todo_write',
    WebFetch: 'web_fetch',
    WebSearch: 'web_search',
    AskUserQuestion: 'ask_user_question',
  }),
)

/** A name, perhaps with a limit such as `Bash(git add:*)`. */
const TOOL = /[\w*-]+(?:\([^()\n]*\))?/g

function dshName(name: string, platform: Platform): string | undefined {
  if (name === 'Bash') return platform === 'win32' ? 'pwsh' : 'bash'
  return DSH_NAMES.get(name)
}

const rename = (tool: string, platform: Platform): string =>
  tool.replace(/^[\w-]+/, (name) => dshName(name, platform) ?? name)

/** A `tools:` value, which authors write as a YAML list or with commas or spaces. */
export function renameToolList(value: unknown, platform: Platform): string[] {
  const written = [value].flat().filter((entry) => typeof entry === 'string')
  return [
    ...new Set(
      (written.join(' ').match(TOOL) ?? []).filter((tool) => tool !== '-').map((tool) => rename(tool, platform)),
    ),
  ]
}

/** Renames the code spans that hold only tools. Prose, code blocks and spans such as `Task.run()` stay as they are. */
export function renameToolSpans(markdown: string, platform: Platform): string {
  const parts: string[] = []
  let copied = 0
  parser.parse(markdown).iterate({
    enter({ name, from, to }) {
      if (name !== 'InlineCode') return
      const renamed = markdown.slice(from, to).replace(TOOL, (tool) => rename(tool, platform))
      const rest = markdown.slice(from, to).replace(TOOL, (tool) => (rename(tool, platform) === tool ? tool : ''))
      if (/[^`,/\s]/.test(rest)) return
      parts.push(markdown.slice(copied, from), renamed)
      copied = to
    },
  })
  return parts.join('') + markdown.slice(copied)
}
