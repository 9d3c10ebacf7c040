import * as vscode from 'vscode'
import { t } from '../../dsh-plugin/core/text/index.ts'

export interface Switches {
  everywhere: boolean
  withNoise: boolean
  caseSensitive: boolean
}

export interface SwitchButton extends vscode.QuickInputButton {
  name: keyof Switches
}

export const ALL_OFF: Switches = { everywhere: false, withNoise: false, caseSensitive: false }

/** The title spells out the state, since a button cannot look pressed. */
export const pickerTitle = ({ everywhere, withNoise, caseSensitive }: Switches): string =>
  [
    everywhere ? t('Search everywhere') : t('Search the workspace'),
    withNoise && t('with node_modules and .git'),
    caseSensitive && t('matching case'),
  ]
    .filter(Boolean)
    .join(' · ')

export function switchButtons({ everywhere, withNoise, caseSensitive }: Switches): SwitchButton[] {
  const button = (name: keyof Switches, icon: string, tooltip: string): SwitchButton => ({
    name,
    tooltip,
    iconPath: new vscode.ThemeIcon(icon),
  })
  return [
    button('caseSensitive', 'case-sensitive', caseSensitive ? t('Ignore case') : t('Match case')),
    withNoise
      ? button('withNoise', 'filter', t('Hide node_modules and .git'))
      : button('withNoise', 'filter-filled', t('Show node_modules and .git')),
    everywhere
      ? button('everywhere', 'root-folder', t('Search the workspace'))
      : button('everywhere', 'globe', t('Search everywhere')),
  ]
}
