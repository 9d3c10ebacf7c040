import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { bridleFolder, expandHome, isInside, realPath, samePath, type Homes, type Platform } from '../../paths/index.ts'
import { BridleError, t } from '../../text/index.ts'
import { checksum } from '../checksum.ts'
import { listBundledSkills } from '../content.ts'
import { textField } from './convert.ts'
import { findParts, noteUnportable, readManifest } from './discover.ts'
import { namesOfOtherPlugins, readLedger, type Ledger } from './ledger.ts'
import { openPluginFolder, type LeftOut } from './plugin-folder.ts'
import { adaptParts, slug, type AdaptedSkill, type SkillFile } from './skills.ts'

/** `keep` is a file that the user has changed. */
export type Action = 'create' | 'update' | 'unchanged' | 'keep' | 'remove'

export interface PlannedFile extends Partial<SkillFile> {
  path: string
  action: Action
}

export interface ImportPlan {
  plugin: string
  source: string
  skillsFolder: string
  ledgerFile: string
  skills: (Omit<AdaptedSkill, 'files'> & { replacesBundled: boolean })[]
  files: PlannedFile[]
  leftOut: LeftOut[]
}

/** What to do about one path, given what the plugin now has for it. */
export function actionFor(skillsFolder: string, ledger: Ledger, path: string, content?: Uint8Array): Action {
  const file = join(skillsFolder, path)
  // Writing through a link of the user's could change anything, the plugin included.
  if (!samePath(realPath(file), file)) return 'keep'
  let present: string
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false })
    if (!stats) return content ? 'create' : 'remove'
    if (!stats.isFile()) return 'keep'
    present = checksum(readFileSync(file))
  } catch {
    return 'keep'
  }
  if (content && present === checksum(content)) return 'unchanged'
  if (present !== ledger.get(path)) return 'keep'
  return content ? 'update' : 'remove'
}

function findSource(homes: Homes, path: string, skillsFolder: string): string {
  const source = realPath(resolve(expandHome(path, homes.home)))
  if (!statSync(source, { throwIfNoEntry: false })?.isDirectory())
    throw new BridleError('no-plugin', t('{0} is not a folder.', source))
  if (isInside(skillsFolder, source) || isInside(source, skillsFolder))
    throw new BridleError(
      'plugin-overlaps',
      t('{0} overlaps the folder that the import writes to, {1}.', source, skillsFolder),
    )
  return source
}

function nothingFound(source: string, leftOut: LeftOut[]): BridleError {
  const message = existsSync(join(source, '.claude-plugin', 'marketplace.json'))
    ? t("{0} is a marketplace. Choose one of its plugins' folders.", source)
    : t('{0} has no skills, commands, agents or rules to import.', source)
  return new BridleError('no-plugin', [message, ...leftOut.map(({ path, reason }) => `${path}: ${reason}`)].join('\n'))
}

/** Works out what importing a Claude Code plugin would write. It writes nothing and runs nothing. */
export function planImport(homes: Homes, path: string, platform: Platform = process.platform): ImportPlan {
  const skillsFolder = realPath(join(homes.dshHome, 'skills'))
  const source = findSource(homes, path, skillsFolder)
  const folder = openPluginFolder(source)
  const manifest = readManifest(folder)
  const plugin = slug(textField(manifest.name) || basename(source))
  // Without a declared name, two plugins may well have folders of the same name.
  const identity = textField(manifest.name) ? plugin : `${plugin}-${checksum(source).slice(0, 8)}`
  const ledgerFile = bridleFolder(homes, 'adapted', `${identity}.json`)
  const ledger = readLedger(ledgerFile)

  noteUnportable(folder, manifest)
  const target = { plugin, skillsFolder, platform, namesInUse: namesOfOtherPlugins(ledgerFile) }
  const adapted = adaptParts(folder, findParts(folder, manifest), target)
  if (!adapted.length) throw nothingFound(source, folder.leftOut)

  const planned = (file: Omit<PlannedFile, 'action'>): PlannedFile => ({
    ...file,
    action: actionFor(skillsFolder, ledger, file.path, file.content),
  })

  const skills = adapted.filter(({ name, from, files: [main] }) => {
    const isOurs = ledger.has(main!.path) || planned(main!).action === 'unchanged'
    if (isOurs || ![name, `${name}.md`].some((entry) => existsSync(join(skillsFolder, entry)))) return true
    return folder.leaveOut(join(source, from), t('You already have a skill named {0}.', name))
  })
  const files = skills.flatMap((skill) => skill.files.map(planned))
  const current = new Set(files.map((file) => file.path))
  // A file that could not be read this time has not left the plugin, so nothing is removed on such a run.
  const dropped = folder.isComplete() ? [...ledger.keys()].filter((known) => !current.has(known)) : []
  const bundled = new Set(listBundledSkills().map(({ name }) => name))
  return {
    plugin,
    source,
    skillsFolder,
    ledgerFile,
    skills: skills.map(({ files: _files, ...skill }) => ({ ...skill, replacesBundled: bundled.has(skill.name) })),
    files: [...files, ...dropped.map((known) => planned({ path: known }))],
    leftOut: folder.leftOut,
  }
}

export const changesOf = (plan: ImportPlan): PlannedFile[] =>
  plan.files.filter(({ action }) => action !== 'unchanged' && action !== 'keep')
