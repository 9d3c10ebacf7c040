import type { Feature } from '../feature.ts'
import { guarded } from './support.ts'
import { startMemoryNotes } from './memory-notes.ts'
import { startPreset } from './preset.ts'
import { startRules } from './rules.ts'
import { startSettingsRoute } from './settings-route.ts'
import { startSkills } from './skills.ts'

/** The parts stand alone: above all, the Settings page must come up to show another part's failure. */
export function start(feature: Feature): void {
  for (const startPart of [startSettingsRoute, startRules, startSkills, startMemoryNotes, startPreset])
    guarded(feature, () => startPart(feature))
}
