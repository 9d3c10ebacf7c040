import * as vscode from 'vscode'
import { stateLabel, type ProfileState } from '../../dsh-plugin/core/bundle/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { plainLabel, type Editor } from '../shared/editor.ts'
import { LOOKS } from './looks.ts'

const URGENCY = Object.keys(LOOKS)

/** Shows the state that most needs the user, with its profile; the tooltip has every profile. */
export function createStatusBar(editor: Editor): (states: ProfileState[]) => void {
  const item = editor.own(vscode.window.createStatusBarItem('bridle.bundle.status', vscode.StatusBarAlignment.Right))
  item.name = t('DSH Bridle bundle')

  return (states) => {
    const { kind } = states.toSorted((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind))[0]!
    const { icon, alarm } = LOOKS[kind]
    const names = states.filter((state) => state.kind === kind).map(({ name }) => name)
    const text = kind === 'not-installed' ? stateLabel(kind) : `${stateLabel(kind)} (${names.join(', ')})`
    item.text = `$(${icon}) Bridle: ${plainLabel(text)}`
    item.backgroundColor = alarm && new vscode.ThemeColor(`statusBarItem.${alarm}Background`)
    item.tooltip = states.map((state) => `${state.name}: ${stateLabel(state.kind)}\n${state.detail}`).join('\n\n')
    item.command = kind === 'not-installed' ? 'bridle.bundle.install' : 'bridle.bundle.focus'
    item.show()
  }
}
