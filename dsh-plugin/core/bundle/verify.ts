import { readStatuses, removeStatus, type FeatureName } from '../status/index.ts'
import { t } from '../text/index.ts'
import { bootProfile } from './boot.ts'
import { dshPlugin, failure } from './change.ts'
import { disableConflicts, type Conflict } from './conflicts.ts'
import type { Setup } from './finder.ts'
import type { PatchEditor } from './patch.ts'
import { BUNDLE, profileAt, type Profile } from './profiles.ts'
import { writeFeatures } from './row.ts'
import { removeScratch, type Launch } from './run.ts'
import { failuresOf } from './state.ts'
import { tarballArgument } from './tarball.ts'

/** An install that the user has agreed to. */
export interface Plan {
  setup: Setup
  dsh: Launch
  profile: Profile
  tarball: string
  features: readonly FeatureName[]
  conflicts: Conflict[]
  /** The folder of this profile's own queue, if it has one. */
  root: unknown
}

/** The rows that the plan ends with, apart from whether the bundle is switched on. */
export function writeRows(
  patch: PatchEditor,
  { features, conflicts, root }: Pick<Plan, 'features' | 'conflicts' | 'root'>,
): void {
  writeFeatures(patch, features)
  if (root) patch.set(BUNDLE, ['config', 'root'], root)
  disableConflicts(patch, conflicts)
}

/** Boots `booted` with the rows as they are about to be, and throws unless every chosen feature starts. */
export async function verify(plan: Plan, booted = plan.profile): Promise<void> {
  const { setup, dsh, profile } = plan
  const { ok, output, status } = await bootProfile(setup, dsh, booted, (patch) => {
    patch.set(BUNDLE, ['disabled'], false)
    writeRows(patch, plan)
  })
  const failures = status ? failuresOf(status) : []
  if (ok && status && !failures.length) return
  // It would speak for a bundle that is about to be taken out.
  if (status) removeStatus(setup.homes, status)

  const unchanged = t('The profile {0} stays as it was.', profile.name)
  if (ok)
    throw failure(
      'verify-failed',
      `${failures[0] ?? t('DSH booted, but did not start the bundle.')} ${unchanged}`,
      [...failures.slice(1), output].join('\n'),
    )
  const without = await bootProfile(setup, dsh, booted, (patch) => patch.set(BUNDLE, ['disabled'], true))
  throw without.ok
    ? failure('verify-failed', `${t('DSH does not boot with this bundle.')} ${unchanged}`, output)
    : failure(
        'profile-broken',
        `${t('DSH does not boot this profile, even with the bundle switched off.')} ${unchanged}`,
        without.output,
      )
}

/** An upgrade replaces code that DSH loads, so the new code first proves itself in a profile that nobody uses. */
export async function rehearse(plan: Plan): Promise<void> {
  const { homes, signal } = plan.setup
  const trial = profileAt(homes, '.bridle-trial')
  await removeScratch(trial.folder)
  try {
    await dshPlugin(plan.dsh, trial, ['add', tarballArgument(plan.tarball, trial)], signal)
    await verify({ ...plan, conflicts: [] }, trial)
  } finally {
    await removeScratch(trial.folder)
    for (const status of readStatuses(homes)) if (status.profile === trial.name) removeStatus(homes, status)
  }
}
