import * as vscode from 'vscode'
import { completeImport } from '../../dsh-plugin/core/imports/index.ts'
import { formatBytes } from '../../dsh-plugin/core/text/index.ts'
import type { Editor } from '../shared/editor.ts'
import type { ImportWorkspace } from './workspace.ts'

const { File, Folder, Reference } = vscode.CompletionItemKind
const KINDS = { file: File, folder: Folder, section: Reference }

export const completionProvider = (editor: Editor, workspace: ImportWorkspace): vscode.CompletionItemProvider => ({
  provideCompletionItems(document, position) {
    const member = workspace.member(document.uri)
    if (!member) return undefined
    const [text, offset] = [document.getText(), document.offsetAt(position)]
    const found = completeImport(editor.homes(), workspace.disk, member, text.slice(0, offset), text.slice(offset))
    return found?.items.map(({ text: label, kind, section }) => {
      const item = new vscode.CompletionItem({ label, description: section && formatBytes(section.bytes) }, KINDS[kind])
      item.range = new vscode.Range(position.translate(0, -found.typed), position)
      item.detail = section?.title
      // Headings keep their order, and hidden files go last.
      item.sortText = section ? String(section.line).padStart(8, '0') : `${Number(label.startsWith('.'))}${label}`
      if (kind === 'folder') item.command = { command: 'editor.action.triggerSuggest', title: '' }
      return item
    })
  },
})
