// Half-typed YAML does not parse, so the place of the cursor is read from indentation.
import { settingsJsonSchema, type JsonSchema } from './json-schema.ts'

export interface SettingsCompletion {
  kind: 'key' | 'value'
  label: string
  /** What to insert. A key that takes nested lines ends in a line break and a tab. */
  text: string
  doc?: string
}

const LINE = /^(?<indent>\s*)(?<dash>- +)?(?:(?<key>"[^"]*"|'[^']*'|[^\s#].*?):(?:\s|$))?/
const LIST_ITEM = Symbol('list item')
type Path = (string | typeof LIST_ITEM)[]

/** The keys that lead to the last of these lines, that line's own key included. */
function pathTo(lines: string[]): Path {
  const open: { column: number; step: Path[number] }[] = []
  function enter(column: number, step?: Path[number]): void {
    while (open.length && open.at(-1)!.column >= column) open.pop()
    if (step) open.push({ column, step })
  }
  for (const [index, line] of lines.entries()) {
    if (/^\s*(#|$)/.test(line) && index < lines.length - 1) continue
    const { indent = '', dash = '', key } = LINE.exec(line)!.groups!
    // A list may stand at the same indentation as its key.
    if (dash) enter(indent.length + 0.5, LIST_ITEM)
    enter(indent.length + dash.length, key?.replace(/^(["'])(.*)\1$/, '$2'))
  }
  return open.map(({ step }) => step)
}

const asSchema = (value: unknown): JsonSchema | undefined => (typeof value === 'object' && value ? value : undefined)

function schemaAt(lines: string[], trusted: boolean): JsonSchema | undefined {
  return pathTo(lines).reduce<JsonSchema | undefined>(
    (schema, step) =>
      asSchema(step === LIST_ITEM ? schema?.items : (schema?.properties?.[step] ?? schema?.additionalProperties)),
    settingsJsonSchema(trusted),
  )
}

const hasKey = (line: string): boolean => LINE.exec(line)!.groups!.key !== undefined

/** `lines` is the file up to the cursor. */
export function completeSettings(lines: string[], trusted: boolean): SettingsCompletion[] {
  const schema = schemaAt(lines, trusted)
  if (!schema) return []
  const choices = schema.type === 'boolean' ? [true, false] : (schema.enum ?? asSchema(schema.items)?.enum ?? [])
  const keys = hasKey(lines.at(-1)!) ? [] : Object.entries(schema.properties ?? {})
  return [
    ...choices.map(String).map((label): SettingsCompletion => ({ kind: 'value', label, text: label })),
    ...keys.map(([label, definition]): SettingsCompletion => {
      const { type, description } = asSchema(definition) ?? {}
      const tail = type === 'object' ? '\n\t' : type === 'array' ? '\n\t- ' : ' '
      return { kind: 'key', label, text: `${label}:${tail}`, doc: description }
    }),
  ]
}

/** What the key on the last of these lines means. */
export function describeSetting(lines: string[]): Pick<JsonSchema, 'description' | 'default'> | undefined {
  const schema = hasKey(lines.at(-1)!) ? schemaAt(lines, true) : undefined
  return schema?.description ? schema : undefined
}
