import { join } from 'node:path'
import { isMap } from 'yaml'
import {
  bridleFolder,
  expandHome,
  fileStamp,
  pathApi,
  platformOf,
  realPath,
  samePath,
  type Homes,
} from '../paths/index.ts'
import { t } from '../text/index.ts'
import { applyLayer, originOf, type Draft, type Origin, type SettingsProblem } from './layer.ts'
import { isEmpty, parseSettingsFile, parseSettingsText, type ParsedFile, type Unreadable } from './parse.ts'
import { SCHEMA, type Settings } from './schema/index.ts'
import { defaults } from './setting.ts'

export interface LoadedSettings {
  settings: Settings
  origins: ReadonlyMap<string, Origin>
  problems: readonly SettingsProblem[]
}

export const userSettingsFile = (homes: Homes): string => bridleFolder(homes, 'config.yml')
export const projectSettingsFile = (projectRoot: string): string => join(projectRoot, '.dsh', 'bridle.yml')

const lastGood = new Map<string, ParsedFile>()
const loaded = new Map<string, { userFile: string; projectFile?: string; stamp: string; result: LoadedSettings }>()

const newDraft = (): Draft => ({ values: defaults(SCHEMA), origins: new Map(), problems: [] })
const asProblem = (file: string, unreadable: Unreadable): SettingsProblem => ({ file, key: '', ...unreadable })

/** A file that stops parsing keeps its last good content, so that a half-saved edit loosens nothing. */
function readLayer(file: string, draft: Draft): ParsedFile | undefined {
  if (!fileStamp(file)) lastGood.delete(file)
  else {
    const parsed = parseSettingsFile(file)
    if ('document' in parsed) lastGood.set(file, parsed)
    else draft.problems.push(asProblem(file, parsed))
  }
  return lastGood.get(file)
}

/** The user's sections by project folder. One that could never apply is reported. */
function projectSections(user: ParsedFile, { home }: Homes, draft: Draft): { folder: string; node: unknown }[] {
  const report = (node: unknown, message: string): [] => {
    draft.problems.push({ ...originOf(user, node), key: 'projects', message })
    return []
  }
  const sections = user.document.get('projects', true)
  if (isEmpty(sections)) return []
  if (!isMap(sections)) return report(sections, t('Expected one "folder:" line for each project.'))
  return sections.items.flatMap(({ key, value }) => {
    const folder = expandHome(String(key), home)
    if (pathApi(platformOf(folder)).isAbsolute(folder)) return [{ folder, node: value }]
    return report(key, t("A project's folder must be an absolute path, or start with ~."))
  })
}

/**
 * Today's settings: the defaults, then the user's file, the project's file, and the user's section for
 * that project. It costs two `stat` calls and returns the same object until a file changes, so call it
 * at each use.
 */
export function loadSettings(homes: Homes, projectRoot?: string): LoadedSettings {
  const key = `${homes.dshHome}\0${projectRoot}`
  const known = loaded.get(key)
  const userFile = known?.userFile ?? userSettingsFile(homes)
  const projectFile = known?.projectFile ?? (projectRoot && projectSettingsFile(projectRoot))
  const stamp = `${fileStamp(userFile)} ${projectFile && fileStamp(projectFile)}`
  if (known?.stamp === stamp) return known.result

  const draft = newDraft()
  const user = readLayer(userFile, draft)
  const project = projectFile && readLayer(projectFile, draft)
  if (user) applyLayer(draft, SCHEMA, user, user.document.contents, true)
  if (project) applyLayer(draft, SCHEMA, project, project.document.contents, false)
  if (user)
    for (const { folder, node } of projectSections(user, homes, draft))
      if (projectRoot && samePath(realPath(folder), realPath(projectRoot))) applyLayer(draft, SCHEMA, user, node, true)

  const result = { settings: draft.values as Settings, origins: draft.origins, problems: draft.problems }
  loaded.set(key, { userFile, projectFile, stamp, result })
  return result
}

/** The problems of a settings file as it is being typed, in every project section. */
export function checkSettingsText(homes: Homes, file: string, text: string): SettingsProblem[] {
  const parsed = parseSettingsText(file, text)
  if (!('document' in parsed)) return [asProblem(file, parsed)]
  const trusted = samePath(file, userSettingsFile(homes))
  const draft = trusted ? newDraft() : { ...newDraft(), values: structuredClone(loadSettings(homes).settings) }
  applyLayer(draft, SCHEMA, parsed, parsed.document.contents, trusted)
  if (trusted)
    for (const { node } of projectSections(parsed, homes, draft)) applyLayer(draft, SCHEMA, parsed, node, true)
  return draft.problems
}
