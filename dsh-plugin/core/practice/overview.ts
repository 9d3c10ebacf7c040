// What the Settings page in DSH shows, and the one edit that it may make.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import {
  editSettings,
  loadSettings,
  SCHEMA,
  userSettingsFile,
  type Settings,
  type SettingsProblem,
} from '../config/index.ts'
import { bundleRoot, bundleVersion, type Homes } from '../paths/index.ts'
import { readStatuses, type Status } from '../status/index.ts'
import { BridleError } from '../text/index.ts'
import { bundledText, listBundledSkills, type SkillKind } from './content.ts'
import { loadUserRules, type UserRules } from './user-rules.ts'

export interface Bilingual {
  en: string
  zh: string
}

const { maxDepth, maxFileBytes, maxTotalBytes, injectOn } = SCHEMA.imports
/** An agent can reach the page's route too, so it accepts these keys and no other. */
const IMPORT_EDIT = v.partial(
  v.strictObject({
    maxDepth: maxDepth.schema,
    maxFileBytes: maxFileBytes.schema,
    maxTotalBytes: maxTotalBytes.schema,
    injectOn: injectOn.schema,
  }),
)
export type ImportEdit = v.InferOutput<typeof IMPORT_EDIT>

export interface Overview {
  version: string
  features: Status['features']
  error?: string
  settingsFile: string
  problems: readonly SettingsProblem[]
  guardRules: { name: string; mode: string; doc: Bilingual }[]
  commandRules: Settings['guard']['commands']
  exceptionCount: number
  cards: { name: string; on: boolean; problem?: string }[]
  imports: Required<ImportEdit>
  practice: Settings['practice']
  skills: { kind: SkillKind; name: string; description: Bilingual }[]
  kernelBytes: number
  digestBytes: number
  userRules: Omit<UserRules, 'text'>
}

export function readOverview(homes: Homes, deck: { name: string; problem?: string }[]): Overview {
  const { settings, problems } = loadSettings(homes)
  const chinese = JSON.parse(readFileSync(join(bundleRoot, 'dist/l10n/bundle.l10n.zh-cn.json'), 'utf8'))
  const { folder, files } = loadUserRules(homes)
  const { maxDepth, maxFileBytes, maxTotalBytes, injectOn } = settings.imports
  const status = readStatuses(homes).find(({ pid }) => pid === process.pid)
  return {
    version: bundleVersion(),
    features: status?.features ?? {},
    error: status?.error,
    settingsFile: userSettingsFile(homes),
    problems,
    guardRules: Object.entries(SCHEMA.guard.rules).map(([name, { doc }]) => ({
      name,
      mode: settings.guard.rules[name as keyof typeof settings.guard.rules],
      doc: { en: doc(), zh: chinese[doc()] ?? doc() },
    })),
    commandRules: settings.guard.commands,
    exceptionCount: settings.guard.exceptions.length,
    cards: deck.map(({ name, problem }) => ({ name, problem, on: !problem && !settings.cards.off.includes(name) })),
    imports: { maxDepth, maxFileBytes, maxTotalBytes, injectOn },
    practice: settings.practice,
    skills: listBundledSkills().map(({ kind, name, description, zh }) => ({
      kind,
      name,
      description: { en: description, zh },
    })),
    kernelBytes: Buffer.byteLength(bundledText('kernel')),
    digestBytes: Buffer.byteLength(bundledText('digest')),
    userRules: { folder, files },
  }
}

export async function editImportSettings(homes: Homes, request: unknown): Promise<void> {
  const { success, output, issues } = v.safeParse(IMPORT_EDIT, request)
  if (!success)
    throw new BridleError('bad-setting', [v.getDotPath(issues[0]), issues[0].message].filter(Boolean).join(': '))
  await editSettings(homes, ...Object.entries(output).map(([key, set]) => ({ path: ['imports', key], set })))
}
