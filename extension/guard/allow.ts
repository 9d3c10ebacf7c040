import * as vscode from 'vscode'
import { stringify } from 'yaml'
import { editSettings } from '../../dsh-plugin/core/config/index.ts'
import { ALLOW_ONCE_MINUTES, allowOnce, proposeExceptions, type ToolCall } from '../../dsh-plugin/core/guard/index.ts'
import { findProjectRoot } from '../../dsh-plugin/core/paths/index.ts'
import { BridleError, t } from '../../dsh-plugin/core/text/index.ts'
import type { Editor } from '../shared/editor.ts'

export interface Refusal {
  call: ToolCall
  workspace: string
}

export async function allowCallOnce(editor: Editor, { call, workspace }: Refusal): Promise<void> {
  await allowOnce(editor.homes(), call, workspace)
  void vscode.window.showInformationMessage(
    t('Allowed once. Tell the agent to try the same call again within {0} minutes.', ALLOW_ONCE_MINUTES),
  )
}

/** Shows the narrowest exceptions that let the call by, and saves them for its project only. */
export async function allowAlways(editor: Editor, { call, workspace }: Refusal): Promise<void> {
  const homes = editor.homes()
  const exceptions = await proposeExceptions(call, { homes, workspace })
  if (!exceptions)
    throw new BridleError('no-exception', t('No narrow exception fits this call. Allow it once, or pause the rule.'))
  if (!exceptions.length) return void vscode.window.showInformationMessage(t('The rules already allow this call.'))
  const project = findProjectRoot(workspace) ?? workspace
  const save = t('Save Exception')
  const detail = `${stringify(exceptions, { lineWidth: 0 })}\n${t('It goes into your own settings, for {0} only.', project)}`
  if ((await vscode.window.showWarningMessage(t('Always allow this?'), { modal: true, detail }, save)) !== save) return
  const path = ['projects', project, 'guard', 'exceptions']
  await editSettings(homes, ...exceptions.map((exception) => ({ path, append: exception })))
}
