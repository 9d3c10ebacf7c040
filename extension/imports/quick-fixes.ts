import { isAbsolute } from 'node:path'
import * as vscode from 'vscode'
import {
  nearest,
  nearestFiles,
  rewriteImport,
  sectionsOf,
  type ImportNode,
  type Member,
} from '../../dsh-plugin/core/imports/index.ts'
import { isKeyStore } from '../../dsh-plugin/core/secrets/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { Editor } from '../shared/editor.ts'
import { pathRangeOf, rangeOf, realPathOf, sectionOf, uriOf } from './places.ts'
import { findOwnFiles } from './watcher.ts'
import type { ImportWorkspace } from './workspace.ts'

const MAX_CANDIDATES = 20_000

interface Site {
  editor: Editor
  workspace: ImportWorkspace
  document: vscode.TextDocument
  member: Member
  node: ImportNode
}

function editFix(title: string, { uri }: vscode.TextDocument, range: vscode.Range, text: string): vscode.CodeAction {
  const edit = new vscode.WorkspaceEdit()
  edit.replace(uri, range, text)
  return Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), { edit })
}

const commandFix = (title: string, command: string, ...args: unknown[]): vscode.CodeAction =>
  Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), {
    command: { title, command, arguments: args },
  })

function changeTo({ editor, document, node }: Site, target: string): vscode.CodeAction {
  const path = rewriteImport(editor.homes(), node.written!, node.from.file, target)
  return editFix(t('Change to {0}', path), document, pathRangeOf(node), path)
}

async function fixMissing(site: Site, token: vscode.CancellationToken): Promise<vscode.CodeAction[]> {
  const { editor, workspace, member, node } = site
  if (!isAbsolute(node.path)) return []
  const files = await findOwnFiles(`**/*${/\.\w+$/.exec(node.path)?.[0] ?? ''}`, MAX_CANDIDATES, token)
  const roots = vscode.workspace.workspaceFolders ?? []
  const paths = files.map(({ fsPath }) => {
    const root = roots.find(({ uri }) => fsPath.startsWith(uri.fsPath))?.uri
    return root ? realPathOf(root) + fsPath.slice(root.fsPath.length) : fsPath
  })
  const create = commandFix(t('Create {0}', node.label), 'vscode.open', uriOf(node.path))
  create.edit = new vscode.WorkspaceEdit()
  create.edit.createFile(uriOf(node.path), { ignoreIfExists: true })
  return [
    ...nearestFiles(editor.homes(), workspace.disk, member, node, paths).map((path) => changeTo(site, path)),
    create,
  ]
}

function fixSection({ workspace, document, node }: Site): vscode.CodeAction[] {
  const slugs = sectionsOf(workspace.disk, node.path).map(({ slug }) => slug)
  const range = rangeOf(node.from).with(pathRangeOf(node).end)
  return nearest(sectionOf(node)!, slugs).map((slug) =>
    editFix(t('Change to {0}', `#${slug}`), document, range, `#${slug}`),
  )
}

/** An import on its own goes with its line. In a sentence it becomes a plain path, so that the sentence still reads. */
function removeImport({ document, node }: Site): vscode.CodeAction {
  const range = rangeOf(node.from)
  const line = document.lineAt(range.start)
  const [before, after] = [line.text.slice(0, range.start.character), line.text.slice(range.end.character)]
  const title = t('Remove the repeated import')
  if (/^[\s>]*([-*+]|\d+[.)])?\s*$/.test(before + after))
    return editFix(title, document, line.rangeIncludingLineBreak, '')
  const amongImports = (before + after).split(/\s+/).every((word) => word.startsWith('@') || !/\p{L}/u.test(word))
  const kept = amongImports ? before.trimEnd() : before + document.getText(range).slice(1)
  return editFix(title, document, range.with(line.range.start), kept)
}

function pickSection({ workspace, document, node }: Site): vscode.CodeAction[] {
  if (!sectionsOf(workspace.disk, node.path).length) return []
  const range = rangeOf(node.from).with(pathRangeOf(node).end)
  const action = commandFix(t('Import one section…'), 'bridle.imports.pickSection', document.uri, range, node.path)
  if (node.status === 'loaded') action.kind = vscode.CodeActionKind.RefactorRewrite
  return [action]
}

async function fixesFor(site: Site, token: vscode.CancellationToken): Promise<vscode.CodeAction[]> {
  const { node, member } = site
  const { status, path, label } = node
  const fixes = node.misencoded ? [commandFix(t('Save {0} as UTF-8…', label), 'bridle.imports.saveAsUtf8', path)] : []
  if (!node.written) return fixes
  if (node.problems.some(({ code }) => code === 'case-mismatch'))
    fixes.push(Object.assign(changeTo(site, node.spelled), { isPreferred: true }))
  if (status === 'missing') fixes.push(...(await fixMissing(site, token)))
  if (status === 'missing-section') fixes.push(...fixSection(site))
  if (status === 'duplicate' || status === 'cycle') fixes.push(removeImport(site))
  if (['loaded', 'truncated', 'over-budget', 'missing-section'].includes(status)) fixes.push(...pickSection(site))
  if (status === 'outside-project' && node.kind === 'file' && !isKeyStore(path))
    fixes.push(
      commandFix(
        t('Allow this project to import {0}', path),
        'bridle.imports.allowOutside',
        member.resolution.projectRoot,
        path,
      ),
    )
  return fixes
}

export const quickFixProvider = (editor: Editor, workspace: ImportWorkspace): vscode.CodeActionProvider => ({
  async provideCodeActions(document, range, _context, token) {
    const member = workspace.member(document.uri)
    const nodes = member?.nodes.filter(
      ({ from }) => from.line === range.start.line + 1 && rangeOf(from).intersection(range),
    )
    const fixes = (nodes ?? []).map((node) => fixesFor({ editor, workspace, document, member: member!, node }, token))
    return (await Promise.all(fixes)).flat()
  },
})
