// Problems, completion and hover for the two settings files.
import * as vscode from 'vscode'
import { bridleFolder, samePath } from '../../dsh-plugin/core/paths/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { Editor } from '../shared/editor.ts'

const engine = () => import('../../dsh-plugin/core/config/index.ts')
const PROJECT_FILE = { scheme: 'file', pattern: '**/.dsh/bridle.yml' }
const SETTINGS_FILES = [PROJECT_FILE, { scheme: 'file', pattern: '**/bridle/config.yml' }]

const linesUpTo = (document: vscode.TextDocument, end: vscode.Position): string[] =>
  document.getText(new vscode.Range(new vscode.Position(0, 0), end)).split(/\r?\n/)

export function registerSettingsLanguage(editor: Editor): void {
  const isUserFile = (document: vscode.TextDocument): boolean =>
    document.uri.scheme === 'file' && samePath(document.fileName, bridleFolder(editor.homes(), 'config.yml'))
  const isSettings = (document: vscode.TextDocument): boolean =>
    vscode.languages.match(PROJECT_FILE, document) > 0 || isUserFile(document)
  const diagnostics = editor.own(vscode.languages.createDiagnosticCollection('bridle-settings'))

  async function check(document: vscode.TextDocument): Promise<void> {
    if (!isSettings(document)) return
    const { checkSettingsText } = await engine()
    if (document.isClosed) return
    const found = checkSettingsText(editor.homes(), document.fileName, document.getText()).map(
      ({ line, key, message }) => {
        const { range, firstNonWhitespaceCharacterIndex } = document.lineAt(Math.min(line, document.lineCount) - 1)
        const diagnostic = new vscode.Diagnostic(
          range.with(range.start.translate(0, firstNonWhitespaceCharacterIndex)),
          key ? `${key}: ${message}` : message,
        )
        return Object.assign(diagnostic, { source: 'Bridle' })
      },
    )
    diagnostics.set(document.uri, found)
  }
  const recheck = (document: vscode.TextDocument): void => void check(document).catch(editor.logError)
  vscode.workspace.textDocuments.forEach(recheck)

  async function provideCompletionItems(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<vscode.CompletionItem[]> {
    if (!isSettings(document)) return []
    const completions = (await engine()).completeSettings(linesUpTo(document, position), isUserFile(document))
    return completions.map(({ kind, label, text, doc }, order) => ({
      label,
      kind: kind === 'key' ? vscode.CompletionItemKind.Property : vscode.CompletionItemKind.EnumMember,
      insertText: new vscode.SnippetString().appendText(text),
      documentation: doc && new vscode.MarkdownString(doc),
      sortText: String(order).padStart(3, '0'),
      command: kind === 'key' ? { command: 'editor.action.triggerSuggest', title: '' } : undefined,
    }))
  }

  async function provideHover(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<vscode.Hover | undefined> {
    const setting =
      isSettings(document) && (await engine()).describeSetting(linesUpTo(document, document.lineAt(position).range.end))
    if (!setting) return undefined
    const text = new vscode.MarkdownString(setting.description)
    return new vscode.Hover(
      'default' in setting ? text.appendText(`\n${t('Default: {0}', JSON.stringify(setting.default))}`) : text,
    )
  }

  editor.own(vscode.workspace.onDidOpenTextDocument(recheck))
  editor.own(vscode.workspace.onDidChangeTextDocument(({ document }) => recheck(document)))
  editor.own(vscode.workspace.onDidCloseTextDocument(({ uri }) => diagnostics.delete(uri)))
  editor.own(vscode.languages.registerCompletionItemProvider(SETTINGS_FILES, { provideCompletionItems }))
  editor.own(vscode.languages.registerHoverProvider(SETTINGS_FILES, { provideHover }))
}
