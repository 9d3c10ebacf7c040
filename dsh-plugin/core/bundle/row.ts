// The bundle's own row in a profile: whether it is on, and with which features.
import type { Homes } from '../paths/index.ts'
import { FEATURES, type FeatureName } from '../status/index.ts'
import { t } from '../text/index.ts'
import { effectiveRow, patchFile, readPatch, type PatchEditor, type PatchRow } from './patch.ts'
import { BUNDLE, type Profile } from './profiles.ts'

/** The user's rows in the order that DSH applies them: the home's file outranks the profile's. */
export const userRows = (homes: Homes, profile: Profile): PatchRow[] =>
  [profile.folder, homes.dshHome].flatMap((folder) => readPatch(patchFile(folder)))

export const bundleRow = (homes: Homes, profile: Profile): PatchRow => effectiveRow(userRows(homes, profile), BUNDLE)

export function featuresOf(row: PatchRow): FeatureName[] {
  const switches = row.config?.features as Partial<Record<FeatureName, unknown>> | undefined
  return FEATURES.filter((feature) => switches?.[feature] !== false)
}

export function writeFeatures(patch: PatchEditor, features: readonly FeatureName[]): void {
  for (const feature of FEATURES)
    patch.set(BUNDLE, ['config', 'features', feature], features.includes(feature) ? undefined : false)
}

export const featureLabel = (feature: FeatureName): string =>
  ({
    guard: t('Guard'),
    cards: t('Rule cards'),
    imports: t('Imports'),
    relay: t('Task relay'),
    search: t('Search'),
    practice: t('Practice'),
  })[feature]
