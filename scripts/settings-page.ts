// `npm run docs` writes the reference table of docs/settings.md from the schema.
import { readFileSync, writeFileSync } from 'node:fs'
import { isSetting, SCHEMA, settingJsonSchema, type Group, type JsonSchema } from '../dsh-plugin/core/config/index.ts'
import { repoPath } from './repo.ts'

export const SETTINGS_PAGE = repoPath('docs/settings.md')
const HEADING = '## Reference\n'

function typeName(schema: JsonSchema): string {
  if (schema.enum) return (schema.enum as string[]).map((choice) => `\`${choice}\``).join(', ')
  if (schema.anyOf) return (schema.anyOf as JsonSchema[]).map(typeName).join(' or ')
  if (schema.items) return `list of ${typeName(schema.items as JsonSchema)}`
  return schema.properties ? `\`{${Object.keys(schema.properties).join(', ')}}\`` : String(schema.type)
}

function rows(group: Group, prefix: string): string[] {
  return Object.entries(group).flatMap(([key, node]) => {
    if (!isSetting(node)) return rows(node, `${prefix}${key}.`)
    const type = typeName(settingJsonSchema(node)) + (node.adds ? ' (adds up)' : '')
    const cells = [
      `\`${prefix}${key}\``,
      type,
      `\`${JSON.stringify(node.default)}\``,
      'projectMay' in node ? 'yes' : '',
      node.doc(),
    ]
    return [`| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`]
  })
}

export function settingsPage(): string {
  const [introduction] = readFileSync(SETTINGS_PAGE, 'utf8').split(HEADING)
  const table = ['| Key | Type | Default | Project | Meaning |', '|---|---|---|---|---|', ...rows(SCHEMA, '')]
  return `${introduction}${HEADING}\n<!-- Written by npm run docs. -->\n\n${table.join('\n')}\n`
}

if (import.meta.main) writeFileSync(SETTINGS_PAGE, settingsPage())
