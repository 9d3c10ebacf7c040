import * as vscode from 'vscode'
import { featureLabel, stateLabel, type ProfileState } from '../../dsh-plugin/core/bundle/index.ts'
import { FEATURES, type FeatureName } from '../../dsh-plugin/core/status/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { LOOKS } from './looks.ts'

export interface Node {
  state: ProfileState
  feature?: FeatureName
  item: vscode.TreeItem
}

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState
const { Checked, Unchecked } = vscode.TreeItemCheckboxState
const iconOf = ({ icon, color }: { icon: string; color?: string }) =>
  new vscode.ThemeIcon(icon, color === undefined ? undefined : new vscode.ThemeColor(color))

export const featureSummary = (feature: FeatureName): string =>
  ({
    guard: t('Denies or asks before a risky call, and records each decision'),
    cards: t('Shows the agent a rule beside the call that it concerns'),
    imports: t('Gives the agent the files that AGENTS.md imports'),
    relay: t('Shares tasks and handoffs between sessions'),
    search: t('Finds files by name, from an index'),
    practice: t('Adds rules, skills, prompts and personas'),
  })[feature]

export function profileNodes(states: ProfileState[]): Node[] {
  return states.map((state) => {
    const { name, kind, detail, installed, enabled, outdated } = state
    const version = installed && t('Version {0}, build {1}', installed.version, installed.build)
    const item: vscode.TreeItem = {
      // The editor remembers by id whether a row is open, and a failure must open it.
      id: `${name}/${kind === 'failed'}`,
      label: name,
      description: kind === 'failed' ? detail.split('\n')[0] : stateLabel(kind),
      tooltip: [detail, version].filter(Boolean).join('\n'),
      accessibilityInformation: { label: `${name}: ${stateLabel(kind)}. ${detail}` },
      iconPath: iconOf(LOOKS[kind]),
      collapsibleState: !enabled ? None : kind === 'failed' ? Expanded : Collapsed,
      contextValue: installed ? `installed ${enabled ? 'on' : 'off'} ${outdated ? 'outdated' : 'current'}` : 'absent',
    }
    return { state, item }
  })
}

export function featureNodes(state: ProfileState): Node[] {
  return FEATURES.map((feature) => {
    const found = state.features[feature]
    const error = found?.state === 'failed' ? found.error : undefined
    const label = featureLabel(feature)
    const description = error?.split('\n')[0] ?? (found?.state === 'off' ? t('off') : '')
    const item: vscode.TreeItem = {
      id: `${state.name}/${state.kind === 'failed'}/${feature}`,
      label,
      description,
      tooltip: error ?? featureSummary(feature),
      accessibilityInformation: { label: `${label} (${state.name}) ${description}` },
      iconPath: error ? iconOf(LOOKS.failed) : undefined,
      checkboxState: found?.state === 'off' ? Unchecked : Checked,
    }
    return { state, feature, item }
  })
}
