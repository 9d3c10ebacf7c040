import { existsSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import * as vscode from 'vscode'
import { ensurePrivateFolder } from '../../dsh-plugin/core/paths/index.ts'
import { BridleError, t } from '../../dsh-plugin/core/text/index.ts'
import { activeProject, type Editor } from '../shared/editor.ts'
import { registerSettingsLanguage } from './language.ts'

const engine = () => import('../../dsh-plugin/core/config/index.ts')

async function openOrCreate(file: string, comment: string): Promise<void> {
  if (!existsSync(file)) {
    ensurePrivateFolder(dirname(file))
    writeFileSync(file, `# ${comment}\n# ${t('Press Ctrl+Space to list the keys. Changes apply when you save.')}\n`)
  }
  await vscode.window.showTextDocument(vscode.Uri.file(file))
}

export function registerConfig(editor: Editor): void {
  registerSettingsLanguage(editor)
  editor.command('bridle.config.openUser', async () =>
    openOrCreate((await engine()).userSettingsFile(editor.homes()), t('Your DSH Bridle settings.')),
  )
  editor.command('bridle.config.openProject', async () => {
    const project = activeProject()
    if (!project) throw new BridleError('no-project', t('Open a folder first.'))
    await openOrCreate(
      (await engine()).projectSettingsFile(project),
      t("This project's DSH Bridle settings. They can tighten rules, never loosen them."),
    )
  })
}
