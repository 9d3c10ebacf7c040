import * as vscode from 'vscode'

/** Reports each created, changed or deleted match of `pattern` in a folder, inside the workspace or not. */
export function watchFiles(folder: string, pattern: string, onChange: (uri: vscode.Uri) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.file(folder), pattern))
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(onChange),
    watcher.onDidChange(onChange),
    watcher.onDidDelete(onChange),
  )
}
