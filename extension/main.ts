import * as vscode from 'vscode'
import { registerBundle } from './bundle/index.ts'
import { registerConfig } from './config/index.ts'
import { registerGuard } from './guard/index.ts'
import { registerHookLog } from './hook-log/index.ts'
import { registerImports } from './imports/index.ts'
import { registerPractice } from './practice/index.ts'
import { registerRelay } from './relay/index.ts'
import { registerSearch } from './search/index.ts'
import { createEditor } from './shared/editor.ts'

export function activate(context: vscode.ExtensionContext): void {
  const editor = createEditor(context)
  registerConfig(editor)
  registerImports(editor)
  registerRelay(editor)
  registerSearch(editor)
  registerHookLog(editor)
  const showEnforced = registerGuard(editor)
  registerPractice(editor)
  registerBundle(editor, showEnforced)
}
