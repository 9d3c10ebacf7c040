import * as vscode from 'vscode'
import type { Editor } from '../shared/editor.ts'
import { completionProvider } from './completion.ts'
import { showDiagnostics } from './diagnostics.ts'
import { hoverProvider } from './hover.ts'
import { definitionProvider, inlayProvider } from './navigation.ts'
import { createPreview } from './preview.ts'
import { registerFixCommands } from './fix-commands.ts'
import { quickFixProvider } from './quick-fixes.ts'
import { createMoveFollower } from './rename.ts'
import { showStatus } from './status-bar.ts'
import { keepUpToDate } from './watcher.ts'
import { ImportWorkspace } from './workspace.ts'

interface Support {
  showPreview: (uri?: vscode.Uri) => void
  followMoves: (files: vscode.FileRenameEvent['files']) => Promise<vscode.WorkspaceEdit>
}

export function startSupport(editor: Editor, prose: vscode.DocumentSelector): Support {
  const workspace = new ImportWorkspace(editor)
  const { languages, CodeActionKind } = vscode
  editor.own(languages.registerHoverProvider(prose, hoverProvider(workspace)))
  editor.own(languages.registerDefinitionProvider(prose, definitionProvider(workspace)))
  editor.own(languages.registerInlayHintsProvider(prose, inlayProvider(workspace)))
  editor.own(
    languages.registerCompletionItemProvider(prose, completionProvider(editor, workspace), '@', '/', '\\', '#'),
  )
  editor.own(
    languages.registerCodeActionsProvider(prose, quickFixProvider(editor, workspace), {
      providedCodeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite],
    }),
  )
  registerFixCommands(editor, workspace)
  showDiagnostics(editor, workspace)
  showStatus(editor, workspace)
  const searched = keepUpToDate(editor, workspace).catch(editor.logError)
  const followMoves = createMoveFollower(editor, workspace)
  return {
    showPreview: createPreview(editor, workspace),
    followMoves: (files) => searched.then(() => followMoves(files)),
  }
}
