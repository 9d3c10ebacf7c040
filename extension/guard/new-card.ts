import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as vscode from 'vscode'
import { projectCardsFolder, userCardsFolder } from '../../dsh-plugin/core/cards/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { activeProject, type Editor } from '../shared/editor.ts'

const TEMPLATE = `---
description: What this card is for.
fire:
  commands: [prisma migrate]
  changes: [migrations/**]
---
Never edit a migration that has been applied. Add a new one.
`

export async function newCard(editor: Editor): Promise<void> {
  const project = activeProject()
  const places = [
    ...(project ? [{ label: t('For this project'), description: projectCardsFolder(project) }] : []),
    { label: t('For all your projects'), description: userCardsFolder(editor.homes()) },
  ]
  const folder = (await vscode.window.showQuickPick(places, { title: t('New Card') }))?.description
  if (!folder) return
  const fileOf = (name: string): string => join(folder, `${name}.md`)
  const name = await vscode.window.showInputBox({
    title: t('New Card'),
    placeHolder: 'migrations',
    validateInput(name) {
      if (!/^[\p{L}\d][\p{L}\w-]{0,63}$/u.test(name)) return t('Use letters, digits and hyphens.')
      return existsSync(fileOf(name)) ? t('There is a card of that name.') : undefined
    },
  })
  if (!name) return
  mkdirSync(folder, { recursive: true })
  writeFileSync(fileOf(name), TEMPLATE, { flag: 'wx' })
  await vscode.window.showTextDocument(vscode.Uri.file(fileOf(name)))
}
