import * as vscode from 'vscode'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { plainLabel } from '../shared/editor.ts'
import { describeSession, titleOf } from './session-item.ts'
import type { Sessions } from './sessions.ts'

interface Choice extends vscode.QuickPickItem {
  /** Absent for the choice to browse for a file. */
  folder?: string
}

/** Titles fill in while the picker is open. */
export async function pickSession(sessions: Sessions): Promise<Choice | undefined> {
  await sessions.list()
  const picker = vscode.window.createQuickPick<Choice>()
  picker.title = t('Open Hook Log')
  picker.placeholder = t('Pick a session')
  function fill(): void {
    const active = picker.activeItems[0]?.folder
    const choices = sessions.current().map((session) => ({
      label: plainLabel(titleOf(session)),
      description: describeSession(session, !sessions.scope),
      folder: session.folder,
    }))
    const items: Choice[] = [...choices, { label: `$(folder-opened) ${t('Open a log file…')}`, alwaysShow: true }]
    if (JSON.stringify(items) === JSON.stringify(picker.items)) return
    picker.items = items
    if (active) picker.activeItems = choices.filter(({ folder }) => folder === active)
  }
  fill()
  const following = sessions.onDidChange(fill)
  const picked = await new Promise<Choice | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems[0]))
    picker.onDidHide(() => resolve(undefined))
    picker.show()
  })
  vscode.Disposable.from(following, picker).dispose()
  return picked
}
