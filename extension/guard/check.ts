// "Check a Command": the verdict follows the typing. Nothing is run.
import * as vscode from 'vscode'
import { judgeCall, type Verdict } from '../../dsh-plugin/core/guard/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { activeProject, plainNotice, type Editor } from '../shared/editor.ts'

function describe({ decision, rule, reason }: Verdict): vscode.InputBoxValidationMessage {
  const { Error, Info, Warning } = vscode.InputBoxValidationSeverity
  if (decision === 'allow') return { severity: Info, message: t('Allowed: no rule objects.') }
  const [severity, message] =
    decision === 'deny'
      ? [Error, t('Denied by {0}: {1}', rule ?? '', reason ?? '')]
      : [Warning, t('Asked about by {0}: {1}', rule ?? '', reason ?? '')]
  return { severity, message: plainNotice(message) }
}

export function checkCommand(editor: Editor): void {
  const homes = editor.homes()
  const workspace = activeProject() ?? homes.home
  const box = vscode.window.createInputBox()
  let tool = process.platform === 'win32' ? 'pwsh' : 'bash'

  async function update(): Promise<void> {
    const asked = { tool, arguments: { command: box.value } }
    box.title = tool === 'bash' ? t('Check a Bash Command') : t('Check a PowerShell Command')
    box.buttons = [
      tool === 'bash'
        ? { iconPath: new vscode.ThemeIcon('terminal-powershell'), tooltip: t('Switch to PowerShell') }
        : { iconPath: new vscode.ThemeIcon('terminal-bash'), tooltip: t('Switch to Bash') },
    ]
    const verdict = box.value.trim() ? await judgeCall(asked, { homes, workspace }) : undefined
    if (asked.tool === tool && asked.arguments.command === box.value)
      box.validationMessage = verdict && describe(verdict)
  }
  const refresh = (): void => void update().catch(editor.showError)

  box.placeholder = 'git push --force'
  box.prompt = t('See what the guard would say in {0}. Nothing is run.', plainNotice(workspace))
  box.onDidChangeValue(refresh)
  box.onDidTriggerButton(() => {
    tool = tool === 'bash' ? 'pwsh' : 'bash'
    refresh()
  })
  box.onDidHide(() => void box.dispose())
  refresh()
  box.show()
}
