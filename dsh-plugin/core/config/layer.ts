import '@valibot/i18n/zh-CN'
import { getDotPath, safeParse, type SafeParseResult } from 'valibot'
import { isAlias, isMap, isNode, type Node } from 'yaml'
import { errorMessage, language, t } from '../text/index.ts'
import { isEmpty, type ParsedFile } from './parse.ts'
import { isSetting, type Group, type Setting } from './setting.ts'

export interface Origin {
  file: string
  line: number
}

export interface SettingsProblem extends Origin {
  key: string
  message: string
}

export interface Draft {
  values: Record<string, unknown>
  /** Where each dotted key was last set. */
  origins: Map<string, Origin>
  problems: SettingsProblem[]
}

export const originOf = (source: ParsedFile, node: unknown): Origin => ({
  file: source.file,
  line: source.lineAt((isNode(node) && node.range?.[0]) || 0),
})

/** People type `Deny` and `OFF` too, so a word that fails is tried again in lower case. */
function validate({ schema }: Setting, value: unknown): SafeParseResult<Setting['schema']> {
  const result = safeParse(schema, value, { lang: language() })
  const retried = !result.success && typeof value === 'string' && safeParse(schema, value.toLowerCase())
  return retried && retried.success ? retried : result
}

/** Lays one map of a settings file over the draft. A bad value is reported, and its key stays as it was. */
export function applyLayer(draft: Draft, schema: Group, source: ParsedFile, root: unknown, trusted: boolean): void {
  function applyGroup(group: Group, values: Record<string, unknown>, node: unknown, prefix: string): void {
    const map = isAlias(node) ? node.resolve(source.document) : node
    if (isEmpty(map)) return
    if (!isMap(map)) {
      draft.problems.push({
        ...originOf(source, node),
        key: prefix.slice(0, -1),
        message: t('Expected "key: value" lines here.'),
      })
      return
    }
    for (const pair of map.items) {
      const typed = String(pair.key)
      if (trusted && typed === 'projects' && node === source.document.contents) continue
      const name = Object.keys(group).find((known) => known.toLowerCase() === typed.toLowerCase()) ?? typed
      const child = Object.hasOwn(group, name) ? group[name] : undefined
      const place = { ...originOf(source, pair.key), key: prefix + name }
      if (!child)
        draft.problems.push({
          ...place,
          message: t('Unknown key. The keys here are: {0}.', Object.keys(group).join(', ')),
        })
      else if (!isSetting(child))
        applyGroup(child, values[name] as Record<string, unknown>, pair.value, `${place.key}.`)
      else if (!isEmpty(pair.value)) {
        const outcome = readValue(child, pair.value as Node, values[name])
        if ('message' in outcome) draft.problems.push({ ...place, ...outcome })
        else {
          values[name] = outcome.value
          draft.origins.set(place.key, place)
        }
      }
    }
  }

  function readValue(setting: Setting, node: Node, current: unknown): { value: unknown } | { message: string } {
    try {
      const { success, output, issues } = validate(setting, node.toJS(source.document))
      if (!success) return { message: [getDotPath(issues[0]), issues[0].message].filter(Boolean).join(': ') }
      if (!trusted && !setting.projectMay?.(output, current))
        return { message: t('A project file may only tighten settings. Set this value in your own config.yml.') }
      return { value: setting.adds ? [...(current as unknown[]), ...(output as unknown[])] : output }
    } catch (error) {
      return { message: errorMessage(error) }
    }
  }

  applyGroup(schema, draft.values, root, '')
}
