// Switches that a running DSH follows at once, since it watches the profile's patch file.
import type { Homes } from '../paths/index.ts'
import type { FeatureName } from '../status/index.ts'
import { BridleError, t } from '../text/index.ts'
import { setListed } from './change.ts'
import { findConflicts } from './conflicts.ts'
import { hasJournal } from './journal.ts'
import { editPatch, effectiveRow, patchFile, readPatch } from './patch.ts'
import { describeConflict } from './preflight.ts'
import { BUNDLE, findProfile, hasBundle, type Profile } from './profiles.ts'
import { bundleRow, featuresOf, writeFeatures } from './row.ts'

function switchable(homes: Homes, name: string, member: 'disabled' | 'config'): Profile {
  const profile = findProfile(homes, name)
  if (!hasBundle(profile)) throw new BridleError('not-installed', t('The bundle is not installed in {0}.', name))
  if (hasJournal(homes, profile)) throw new BridleError('unfinished', t('An install into {0} has not finished.', name))
  const homeFile = patchFile(homes.dshHome)
  if (member in effectiveRow(readPatch(homeFile), BUNDLE))
    throw new BridleError(
      'overruled',
      t('The row dsh-bridle in {0} decides this for every profile. Change it there.', homeFile),
    )
  return profile
}

function refuseConflicts(homes: Homes, profile: Profile, features: readonly FeatureName[]): void {
  const [conflict] = findConflicts(homes, profile, features)
  if (conflict)
    throw new BridleError('conflict', `${describeConflict(conflict)} ${t('Install the bundle again to replace it.')}`)
}

export async function setEnabled(homes: Homes, name: string, enabled: boolean): Promise<void> {
  const profile = switchable(homes, name, 'disabled')
  if (enabled) {
    refuseConflicts(homes, profile, featuresOf(bundleRow(homes, profile)))
    // The Plugins page of DSH 0.2 disables a bundle by taking it off the list.
    await setListed(profile, true)
  }
  await editPatch(profile, (patch) => patch.set(BUNDLE, ['disabled'], enabled ? undefined : true))
}

export async function setFeatures(homes: Homes, name: string, features: readonly FeatureName[]): Promise<void> {
  const profile = switchable(homes, name, 'config')
  const before = featuresOf(bundleRow(homes, profile))
  refuseConflicts(
    homes,
    profile,
    features.filter((feature) => !before.includes(feature)),
  )
  await editPatch(profile, (patch) => writeFeatures(patch, features))
}
