export type { ImportPlan } from './adapt/plan.ts'
export { bundledText, listBundledSkills, readSkillBody, type BundledSkill, type SkillKind } from './content.ts'
export { appendMemoryNote, type NotedSession } from './memory-notes.ts'
export { editImportSettings, readOverview, type Bilingual, type ImportEdit, type Overview } from './overview.ts'
export { presetFolder, presetRow, syncPreset, type PresetPlace } from './preset.ts'
export { loadUserRules, USER_RULES_OPENING, userRulesText } from './user-rules.ts'

/** The adapter brings a Markdown parser, which DSH's start should not pay for. */
export const loadAdapter = (): Promise<typeof import('./adapt/index.ts')> => import('./adapt/index.ts')
