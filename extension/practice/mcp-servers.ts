import * as vscode from 'vscode'
import {
  chooseMcpServers,
  listProfiles,
  mcpServerState,
  optionalMcpServers,
} from '../../dsh-plugin/core/bundle/index.ts'
import { BridleError, t } from '../../dsh-plugin/core/text/index.ts'
import { plainNotice, type Editor } from '../shared/editor.ts'

async function pickProfile(editor: Editor): Promise<string | undefined> {
  const names = listProfiles(editor.homes())
    .filter(({ exists }) => exists)
    .map(({ name }) => name)
  if (!names.length)
    throw new BridleError('no-profile', t('DSH has no profile yet. Start DSH once, or install the bundle.'))
  return names.length === 1
    ? names[0]
    : vscode.window.showQuickPick(names, { title: t('MCP servers of which profile?') })
}

export async function pickMcpServers(editor: Editor): Promise<void> {
  const profile = await pickProfile(editor)
  if (!profile) return
  const items = optionalMcpServers().map((server) => {
    const state = mcpServerState(editor.homes(), profile, server)
    const description = state === 'own' ? t('you have set this one up yourself; it stays as it is') : server.package
    return { label: server.name, description, detail: server.reach, picked: state !== 'off', state }
  })
  const chosen = await vscode.window.showQuickPick(items, {
    canPickMany: true,
    title: t('Optional MCP servers in {0}', profile),
    placeHolder: t("Each downloads and runs other people's code"),
  })
  if (!chosen) return

  const added = chosen.filter(({ state }) => state === 'off')
  if (added.length) {
    const warning = t('DSH will download these and run them with your rights. The guard cannot judge what they do.')
    const detail = added.map(({ description, detail }) => `${description}\n${detail}`).join('\n\n')
    if (!(await vscode.window.showWarningMessage(warning, { modal: true, detail }, t('Add Servers')))) return
  }
  await chooseMcpServers(
    editor.homes(),
    profile,
    chosen.map(({ label }) => label),
  )
  const names = chosen
    .filter(({ state }) => state !== 'own')
    .map(({ label }) => label)
    .join(', ')
  void vscode.window.showInformationMessage(
    plainNotice(
      names
        ? t('Optional MCP servers now on in {0}: {1}.', profile, names)
        : t('No optional MCP server is on in {0}.', profile),
    ),
  )
}
