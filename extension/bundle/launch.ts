import * as vscode from 'vscode'
import type { Setup } from '../../dsh-plugin/core/bundle/index.ts'
import { workspaceFolders, type Editor } from '../shared/editor.ts'

export function editorSetup(editor: Editor, signal?: AbortSignal): Setup {
  const settings = vscode.workspace.getConfiguration('bridle')
  return {
    homes: editor.homes(),
    env: process.env,
    paths: { dsh: settings.get('dshPath'), pnpm: settings.get('pnpmPath') },
    untrusted: vscode.workspace.isTrusted ? [] : workspaceFolders(),
    signal,
  }
}

/**
 * How to start DSH in a terminal: `shellPath: program`, `shellArgs: [...args, ...yours]`, and the whole `env`.
 * When there is no DSH, it throws a BridleError that says where we looked.
 */
export async function dshLaunch(editor: Editor): Promise<{ program: string; args: string[]; env: NodeJS.ProcessEnv }> {
  const { findDshLaunch } = await import('../../dsh-plugin/core/bundle/index.ts')
  return findDshLaunch(editorSetup(editor))
}
