import { basename, dirname, join, relative } from 'node:path'
import * as vscode from 'vscode'
import {
  estimateTokens,
  nestedBytes,
  worstProblem,
  type ImportNode,
  type Resolution,
} from '../../dsh-plugin/core/imports/index.ts'
import { realPath } from '../../dsh-plugin/core/paths/index.ts'
import { BridleError, t } from '../../dsh-plugin/core/text/index.ts'
import type { Request, Row, View } from '../../webview/imports/protocol.ts'
import { workspaceFolders, type Editor } from '../shared/editor.ts'
import { mountWebview } from '../shared/webview.ts'
import { destinationOf } from './navigation.ts'
import { rangeOf, uriOf } from './places.ts'
import { isInstructionFile, type ImportWorkspace } from './workspace.ts'

function viewOf({ cwd, projectRoot, nodes, text, used, budget }: Resolution): View {
  const ids = new Map(nodes.map((node, index) => [node, index]))
  const rowOf = (node: ImportNode): Row => ({
    id: ids.get(node)!,
    label: node.label,
    status: node.status,
    bytes: node.content === undefined ? undefined : node.bytes,
    nestedBytes: nestedBytes(node),
    masked: node.masked,
    imported: !!node.written,
    problem: worstProblem(node.problems) ?? node.problems[0],
    children: node.children.map(rowOf),
  })
  const folder = join(basename(projectRoot), relative(projectRoot, realPath(cwd)))
  return {
    folder,
    text,
    used,
    budget,
    tokens: estimateTokens(text),
    rows: nodes.filter(({ parent }) => !parent).map(rowOf),
  }
}

/** One panel, which follows the active file from session to session. */
export function createPreview(editor: Editor, workspace: ImportWorkspace): (uri?: vscode.Uri) => void {
  let panel: vscode.WebviewPanel | undefined
  let folder: string | undefined
  let sourceColumn = vscode.ViewColumn.One
  let shown: Resolution | undefined

  function folderOf(uri: vscode.Uri | undefined): string | undefined {
    const member = workspace.member(uri)
    // An instruction file shows the session that starts beside it, unless it is the user's global one.
    if (member && isInstructionFile(uri!) && member.self?.reach !== 'anywhere') return dirname(uri!.fsPath)
    return member?.resolution.cwd
  }

  function update(): void {
    const resolution = panel?.visible && folder && workspace.resolve(folder)
    if (resolution && resolution !== shown) void panel!.webview.postMessage(viewOf((shown = resolution)))
  }

  async function answer(request: Request): Promise<void> {
    if (request.kind === 'ready') {
      shown = undefined
      return update()
    }
    if (request.kind === 'copy') return vscode.env.clipboard.writeText(shown?.text ?? '')
    const node = shown?.nodes[request.id]
    if (!node) return
    const { uri, range } = (request.kind === 'open' && destinationOf(workspace, node)) || {
      uri: uriOf(node.from.file),
      range: rangeOf(node.from),
    }
    await vscode.commands.executeCommand('vscode.open', uri, { selection: range, viewColumn: sourceColumn })
  }

  editor.own(workspace.onDidChange(update))
  editor.own(
    vscode.window.onDidChangeActiveTextEditor((active) => {
      const path = active && realPath(active.document.fileName)
      // Going down the tree that is shown keeps it there.
      if (
        !panel ||
        !active ||
        (!isInstructionFile(active.document.uri) && shown?.nodes.some((node) => node.path === path))
      )
        return
      folder = folderOf(active.document.uri) ?? folder
      update()
    }),
  )

  return (uri = vscode.window.activeTextEditor?.document.uri) => {
    folder =
      folderOf(uri) ?? (uri && vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath) ?? folder ?? workspaceFolders()[0]
    if (!folder) throw new BridleError('no-folder', t('Open a folder or an AGENTS.md first.'))
    sourceColumn = vscode.window.activeTextEditor?.viewColumn ?? sourceColumn
    if (panel) {
      panel.reveal(undefined, true)
      return update()
    }
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true }
    panel = vscode.window.createWebviewPanel('bridle.imports', t('Imports'), beside, { enableFindWidget: true })
    panel.onDidDispose(() => (panel = undefined))
    panel.webview.onDidReceiveMessage((request: Request) => answer(request).catch(editor.logError))
    mountWebview(editor, panel.webview, 'imports')
  }
}
