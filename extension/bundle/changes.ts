// Runs installs and uninstalls, and shows how each ended.
import * as vscode from 'vscode'
import { INSTALL_DSH, Toolchain, type Dialog, type Result } from '../../dsh-plugin/core/bundle/index.ts'
import { errorCode, errorMessage, t } from '../../dsh-plugin/core/text/index.ts'
import { plainNotice, type Editor } from '../shared/editor.ts'
import { modal, withDialog } from './progress.ts'

type Change = (tools: Toolchain, profile: string, dialog: Dialog) => Promise<Result>

async function showResult(editor: Editor, { outcome, summary, notes, tarball }: Result): Promise<void> {
  for (const line of [...notes, summary]) editor.log.info(line)
  if (outcome === 'by-hand') {
    const copy = await vscode.window.showInformationMessage(
      ...modal([summary, ...notes].join('\n')),
      ...(tarball ? [t('Copy Path')] : []),
    )
    if (copy) await vscode.env.clipboard.writeText(tarball!)
  } else if (await vscode.window.showInformationMessage(plainNotice([summary, ...notes].join(' ')), t('Show Checks')))
    editor.log.show()
}

/** Offers the two fixes for a missing DSH, and says whether there is now one to try. */
async function offerDsh(message: string): Promise<boolean> {
  const choice = await vscode.window.showErrorMessage(...modal(message), t('Choose dsh…'), t('Copy Install Command'))
  if (choice === t('Copy Install Command')) await vscode.env.clipboard.writeText(INSTALL_DSH)
  const [file] = (choice === t('Choose dsh…') && (await vscode.window.showOpenDialog({ title: choice }))) || []
  if (file)
    await vscode.workspace.getConfiguration('bridle').update('dshPath', file.fsPath, vscode.ConfigurationTarget.Global)
  return file !== undefined
}

/** One profile's failure does not stop the next, unless it is one that they all share. */
export async function changeEach(editor: Editor, profiles: string[], change: Change): Promise<void> {
  const left = [...profiles]
  const failures: unknown[] = []
  await withDialog(editor, async (setup, dialog) => {
    const tools = new Toolchain(setup)
    for (; left.length; left.shift())
      try {
        showResult(editor, await change(tools, left[0]!, dialog)).catch(editor.logError)
      } catch (error) {
        editor.log.error(errorMessage(error))
        failures.push(error)
        if (['cancelled', 'no-dsh', 'no-node'].includes(errorCode(error) ?? '')) return
      }
  })
  for (const error of failures) {
    const [code, message] = [errorCode(error), errorMessage(error).replaceAll(editor.homes().home, '~')]
    if (code === 'cancelled' || code === 'declined') void vscode.window.showInformationMessage(message)
    else if (code !== 'no-dsh') {
      if (await vscode.window.showErrorMessage(...modal(message), t('Show Log'))) editor.log.show()
    } else if (await offerDsh(message)) await changeEach(editor, left, change)
  }
}
