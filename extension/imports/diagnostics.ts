import * as vscode from 'vscode'
import { descendants, worstProblem, type ImportNode, type ImportProblem } from '../../dsh-plugin/core/imports/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { Editor } from '../shared/editor.ts'
import { openFiles, rangeOf, realPathOf, uriOf } from './places.ts'
import type { ImportWorkspace } from './workspace.ts'

const MAX_RELATED = 10
const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  information: vscode.DiagnosticSeverity.Information,
}

interface Shown extends ImportProblem {
  related?: ImportProblem[]
}

/** An import's own problems, and one more for whatever is wrong further down its chain. */
function problemsAt(node: ImportNode): Shown[] {
  if (!node.written || !node.children.length) return node.problems
  const below = descendants(node).filter(({ problems }) => worstProblem(problems))
  const related = below.map(({ problems }) => worstProblem(problems)!)
  const worst = worstProblem(related)
  if (!worst) return node.problems
  const where = `${below[related.indexOf(worst)]!.parent!.label}:${worst.line}`
  const message =
    related.length > 1
      ? t('In {0}: {1} (and {2} more)', where, worst.message, related.length - 1)
      : t('In {0}: {1}', where, worst.message)
  return [...node.problems, { ...worst, ...node.from, message, related: related.slice(0, MAX_RELATED) }]
}

function toDiagnostic(problem: Shown): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(rangeOf(problem), problem.message, SEVERITIES[problem.severity])
  const relatedInformation = problem.related?.map((each) => ({
    location: new vscode.Location(uriOf(each.file), rangeOf(each)),
    message: each.message,
  }))
  return Object.assign(diagnostic, { source: 'Bridle', code: problem.code, relatedInformation })
}

export function showDiagnostics(editor: Editor, workspace: ImportWorkspace): void {
  const collection = editor.own(vscode.languages.createDiagnosticCollection('bridle.imports'))
  let published = new Map<string, string>()

  function publish(): void {
    const current = new Map<string, string>()
    for (const [path, { nodes }] of workspace.members()) {
      const problems = nodes.flatMap(problemsAt)
      if (!problems.length) continue
      // CLAUDE.md is often a link to AGENTS.md, and either may be open.
      const open = openFiles().flatMap(({ uri }) => (realPathOf(uri) === path ? uri : []))
      const json = JSON.stringify(problems)
      for (const uri of open.length ? open : [uriOf(path)]) {
        current.set(uri.fsPath, json)
        if (published.get(uri.fsPath) !== json) collection.set(uri, problems.map(toDiagnostic))
      }
    }
    for (const file of published.keys()) if (!current.has(file)) collection.delete(vscode.Uri.file(file))
    published = current
  }

  editor.own(workspace.onDidChange(publish))
}
