import { relative, sep } from 'node:path'
import * as vscode from 'vscode'
import { editSettings, loadSettings } from '../../dsh-plugin/core/config/index.ts'
import { expandHome, isInside, samePath, type Homes } from '../../dsh-plugin/core/paths/index.ts'
import type { Place } from '../../dsh-plugin/core/search/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { Editor } from '../shared/editor.ts'

export const withTilde = (path: string, home: string): string =>
  samePath(path, home) ? '~' : isInside(path, home) ? `~${sep}${relative(home, path)}` : path

const addedRoots = (homes: Homes): string[] =>
  loadSettings(homes).settings.search.roots.map((root) => expandHome(root, homes.home))

export const isHomeIndexed = ({ homes, workspaces }: Place): boolean =>
  [...workspaces, ...addedRoots(homes)].some((root) => isInside(homes.home, root))

async function chooseFolder(home: string): Promise<string | undefined> {
  const chosen = await vscode.window.showOpenDialog({
    title: t('Choose a folder to index'),
    openLabel: t('Index'),
    defaultUri: vscode.Uri.file(home),
    canSelectFiles: false,
    canSelectFolders: true,
  })
  return chosen?.[0]?.fsPath
}

/** Adds a folder to `search.roots`, asking for one when none is given. */
export async function addRoot(editor: Editor, given?: string): Promise<void> {
  const homes = editor.homes()
  const folder = given ?? (await chooseFolder(homes.home))
  if (!folder || addedRoots(homes).some((root) => samePath(root, folder))) return
  await editSettings(homes, { path: ['search', 'roots'], append: withTilde(folder, homes.home) })
}
