import * as vscode from 'vscode'
import type { ProfileState } from '../../dsh-plugin/core/bundle/index.ts'
import { bundleRoot } from '../../dsh-plugin/core/paths/index.ts'
import { readIdentity } from '../../dsh-plugin/core/status/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { plainNotice, type Editor } from '../shared/editor.ts'

const DECLINED_BUILD = 'bridle.bundle.declinedBuild'

/** Tells of a new failure, and of the restart that an install was waiting for. */
export function announceChanges(states: ProfileState[], before: ProfileState[]): void {
  for (const { name, kind, detail } of states) {
    const earlier = before.find((state) => state.name === name)
    if (!earlier || earlier.detail === detail) continue
    if (kind === 'failed')
      void vscode.window
        .showWarningMessage(plainNotice(`${t('Profile {0}', name)}: ${detail}`), t('Run Doctor'))
        .then((choice) => choice && vscode.commands.executeCommand('bridle.bundle.doctor', name))
    else if (kind === 'active' && ['restart-needed', 'not-installed'].includes(earlier.kind))
      void vscode.window.showInformationMessage(plainNotice(t('The bundle is now active in {0}.', name)))
  }
}

/** A newer bundle in a profile is not outdated, so this never offers a downgrade. */
export async function offerUpgrade(editor: Editor, states: ProfileState[]): Promise<void> {
  const names = states.filter(({ outdated }) => outdated).map(({ name }) => name)
  const build = readIdentity(bundleRoot)?.build
  const memory = editor.context.globalState
  if (!names.length || memory.get(DECLINED_BUILD) === build) return
  const offer = t('DSH Bridle was updated. Upgrade its bundle in {0} too?', names.join(', '))
  const choice = await vscode.window.showInformationMessage(plainNotice(offer), t('Upgrade'), t('Not This Version'))
  if (choice === t('Upgrade')) await vscode.commands.executeCommand('bridle.bundle.upgrade')
  else if (choice) await memory.update(DECLINED_BUILD, build)
}
