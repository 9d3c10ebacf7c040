// Turns one Markdown file of a Claude Code plugin into a DSH skill.
import { parseDocument, stringify } from 'yaml'
import type { Platform } from '../../paths/index.ts'
import { personaText, type SkillKind } from '../content.ts'
import { readPlainFields, splitFrontMatter } from '../front-matter.ts'
import { renameToolList, renameToolSpans } from './tool-names.ts'

const MAX_DERIVED_DESCRIPTION = 160
const DSH_DESCRIPTION_LIMIT = 500
const KEPT_FIELDS = ['argument-hint', 'license', 'metadata']

export interface Source {
  fields: Record<string, unknown>
  body: string
}

export interface Destination {
  platform: Platform
  pluginRoot: string
  skillFolder: string
}

/** Claude Code accepts front matter that is not YAML, such as a description that holds a colon. */
export function parseSource(text: string): Source {
  const { head, body } = splitFrontMatter(text)
  const document = parseDocument(head)
  try {
    if (!document.errors.length) return { fields: { ...document.toJS() }, body }
  } catch {
    // A value that starts with `*` reads as an alias of nothing.
  }
  const plain = Object.entries(readPlainFields(head)).map(([key, value]) => [
    key,
    value.replace(/^[>|][+-]?\s+/, '').replace(/^(["'])([^]*)\1$/, '$2'),
  ])
  return { fields: Object.fromEntries(plain), body }
}

export const textField = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value).replace(/\s+/g, ' ').trim() : ''

const says = (value: unknown, pattern: RegExp): boolean =>
  pattern.test(typeof value === 'boolean' ? String(value) : textField(value))

/** The title and first sentence stand in for a missing description. */
function describe({ fields, body }: Source, name: string): string {
  const lines = body
    .replace(/^```[^]*?^```|<!--[^]*?-->/gm, '')
    .split('\n')
    .filter((line) => /\p{L}/u.test(line))
  const opening =
    lines[0]?.startsWith('#') && lines[1] && !lines[1].startsWith('#') ? lines.slice(0, 2) : lines.slice(0, 1)
  const derived = opening.map((line) => textField(line.replace(/^[#>*\s-]+/, ''))).join(': ')
  const own = textField(fields.description) || Array.from(derived).slice(0, MAX_DERIVED_DESCRIPTION).join('') || name
  const paths = [fields.paths].flat().map(textField).filter(Boolean).join(', ')
  return [own, textField(fields.when_to_use), paths && `For files that match ${paths}.`].filter(Boolean).join(' ')
}

export function adaptMarkdown(markdown: string, { platform, pluginRoot, skillFolder }: Destination): string {
  return renameToolSpans(markdown, platform)
    .replace(/\$\{CLAUDE_PLUGIN_ROOT\}|\$CLAUDE_PLUGIN_ROOT\b/g, () => pluginRoot)
    .replace(/\$\{CLAUDE_SKILL_DIR\}|\$CLAUDE_SKILL_DIR\b/g, () => skillFolder)
}

/** DSH expands nothing in a skill and limits no tools, so the model is told to do so. */
function instructions(kind: SkillKind, name: string, body: string, tools: string[]): string[] {
  const takesArguments = /\$ARGUMENTS\b/.test(body) || (kind === 'prompt' && /\$\d\b/.test(body))
  return [
    takesArguments && `$ARGUMENTS stands for what the user wrote after /${name}, and $1, $2 for its words.`,
    /(^|\s)!`/.test(body) && 'Where a command is written as !`command`, run it and read its output in that place.',
    kind === 'persona' && tools.length > 0 && `Use only these tools: ${tools.join(', ')}.`,
  ].filter((line) => line !== false)
}

export function convertToSkill(
  kind: SkillKind,
  name: string,
  source: Source,
  destination: Destination,
): { skill: string; catalogBytes: number } {
  const { fields } = source
  const toolLists = ['tools', 'allowed-tools']
    .map((key) => [key, renameToolList(fields[key], destination.platform)] as const)
    .filter(([, tools]) => tools.length)
  const userOnly = kind === 'prompt' || says(fields['disable-model-invocation'], /^(true|yes|on|1)$/i)
  const head = {
    name,
    description: describe(source, name),
    ...(userOnly && { 'disable-model-invocation': true }),
    ...(kind !== 'prompt' && says(fields['user-invocable'], /^(false|no|off|0)$/i) && { 'user-invocable': false }),
    ...Object.fromEntries(toolLists.map(([key, tools]) => [key, tools.join(', ')])),
    ...Object.fromEntries(KEPT_FIELDS.map((key) => [key, fields[key]])),
  }
  const notes = instructions(kind, name, source.body, renameToolList(fields.tools, destination.platform))
  const body = [...notes, adaptMarkdown(source.body, destination)].join('\n\n')
  return {
    skill: `---\n${stringify(head, { lineWidth: 0 })}---\n\n${kind === 'persona' ? personaText(name, body) : body}\n`,
    catalogBytes: userOnly
      ? 0
      : Buffer.byteLength(`- \`${name}\`: ${head.description.slice(0, DSH_DESCRIPTION_LIMIT)}\n`),
  }
}
