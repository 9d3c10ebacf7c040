import { toJsonSchema, type JsonSchema } from '@valibot/to-json-schema'
import { t } from '../text/index.ts'
import { SCHEMA } from './schema/index.ts'
import { isSetting, type Group, type Setting } from './setting.ts'

export type { JsonSchema }

export const settingJsonSchema = (setting: Setting): JsonSchema => ({
  ...toJsonSchema(setting.schema, { errorMode: 'ignore', typeMode: 'input' }),
  description: setting.doc(),
  default: setting.default as JsonSchema['default'],
})

const opensToProjects = (node: Setting | Group): boolean =>
  isSetting(node) ? 'projectMay' in node : Object.values(node).some(opensToProjects)

function groupJsonSchema(group: Group, trusted: boolean): JsonSchema {
  const entries = Object.entries(group)
    .filter(([, node]) => trusted || opensToProjects(node))
    .map(([key, node]) => [key, isSetting(node) ? settingJsonSchema(node) : groupJsonSchema(node, trusted)])
  return { type: 'object', properties: Object.fromEntries(entries), additionalProperties: false }
}

/** The JSON Schema of the user's file when `trusted`, else of a project's file. */
export function settingsJsonSchema(trusted: boolean): JsonSchema {
  const root = groupJsonSchema(SCHEMA, trusted)
  if (!trusted) return root
  const description = t('Settings for one project each, under the path of its folder.')
  return {
    ...root,
    properties: { ...root.properties, projects: { type: 'object', description, additionalProperties: root } },
  }
}
