import { loadSettings, type Settings } from '../../core/config/index.ts'
import { findProjectRoot } from '../../core/paths/index.ts'
import type { Context } from '../dsh-api.ts'
import type { Feature } from '../feature.ts'

export const practiceSettings = ({ homes }: Feature, cwd?: string): Settings['practice'] =>
  loadSettings(homes, cwd && (findProjectRoot(cwd) ?? cwd)).settings.practice

/** For code that DSH calls directly, where a throw would fail the boot or the turn. */
export function guarded<T>(feature: Feature, work: () => T): T | undefined {
  try {
    return work()
  } catch (error) {
    feature.fail(error)
  }
}

/** Runs `use` once DSH has these services. Some profiles never do. */
export function withServices<Services>(
  feature: Feature,
  names: (keyof Services & string)[],
  use: (ctx: Context & Services) => void,
): void {
  feature.ctx.inject<Services>(names, (ctx) => void guarded(feature, () => use(ctx)))
}
