import * as vscode from 'vscode'
import { featureLabel, listProfiles, stateLabel, type ProfileState } from '../../dsh-plugin/core/bundle/index.ts'
import type { Homes } from '../../dsh-plugin/core/paths/index.ts'
import { FEATURES, type FeatureName } from '../../dsh-plugin/core/status/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { featureSummary } from './tree.ts'

const profileItem = (state: ProfileState) => ({ label: state.name, description: stateLabel(state.kind), state })

/** The profiles that DSH has been run with start out ticked; on a new machine, web does. */
export async function pickProfiles(homes: Homes, states: ProfileState[]): Promise<ProfileState[]> {
  const used = listProfiles(homes)
    .filter(({ exists }) => exists)
    .map(({ name }) => name)
  const items = states.map((state) => ({
    ...profileItem(state),
    picked: used.length ? used.includes(state.name) : state.name === 'web',
  }))
  const picked = await vscode.window.showQuickPick(items, {
    title: t('Install DSH Bundle'),
    placeHolder: t('Choose the DSH profiles'),
    canPickMany: true,
    ignoreFocusOut: true,
  })
  return picked?.map(({ state }) => state) ?? []
}

export async function pickProfile(states: ProfileState[], title: string): Promise<ProfileState | undefined> {
  if (!states.length) return void vscode.window.showInformationMessage(t('There is no profile that this applies to.'))
  return (await vscode.window.showQuickPick(states.map(profileItem), { title, placeHolder: t('Choose a DSH profile') }))
    ?.state
}

export const featuresOn = (state: ProfileState): FeatureName[] =>
  FEATURES.filter((feature) => state.features[feature]?.state !== 'off')

export async function pickFeatures(ticked: FeatureName[], title: string): Promise<FeatureName[] | undefined> {
  const items = FEATURES.map((feature) => ({
    label: featureLabel(feature),
    description: featureSummary(feature),
    picked: ticked.includes(feature),
    feature,
  }))
  const placeHolder = t('Choose the features. Each can be switched later.')
  const picked = await vscode.window.showQuickPick(items, {
    title,
    placeHolder,
    canPickMany: true,
    ignoreFocusOut: true,
  })
  return picked?.map(({ feature }) => feature)
}
