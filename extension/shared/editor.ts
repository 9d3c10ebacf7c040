import * as vscode from 'vscode'
import { findHomes, findProjectRoot, type Homes } from '../../dsh-plugin/core/paths/index.ts'
import { errorMessage, useTranslations } from '../../dsh-plugin/core/text/index.ts'

/** What every feature of the extension is given. */
export interface Editor {
  context: vscode.ExtensionContext
  log: vscode.LogOutputChannel
  homes(): Homes
  /** Fires when the setting moves the DSH home. */
  onDidChangeHomes: vscode.Event<void>
  /** Disposes of it with the extension. */
  own<T extends vscode.Disposable>(disposable: T): T
  /** Registers a command whose failure is logged and shown as a plain message. */
  command<Args extends unknown[]>(id: `bridle.${string}`, run: (...args: Args) => unknown): void
  /** Logs a failure of background work. */
  logError: (error: unknown) => void
  /** Logs a failure of something that the user asked for, and shows it as a plain message. */
  showError: (error: unknown) => void
}

export function createEditor(context: vscode.ExtensionContext): Editor {
  useTranslations(vscode.l10n.bundle)
  const own = <T extends vscode.Disposable>(disposable: T): T => (context.subscriptions.push(disposable), disposable)
  const log = own(vscode.window.createOutputChannel('DSH Bridle', { log: true }))
  const logError = (error: unknown): void => log.error(error instanceof Error ? error : String(error))
  function showError(error: unknown): void {
    logError(error)
    void vscode.window.showErrorMessage(plainNotice(errorMessage(error)))
  }

  const readHomes = (): Homes =>
    findHomes(vscode.workspace.getConfiguration('bridle').get<string>('dshHome') || undefined)
  let homes = readHomes()
  const homesChanged = own(new vscode.EventEmitter<void>())
  own(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (!change.affectsConfiguration('bridle.dshHome')) return
      homes = readHomes()
      homesChanged.fire()
    }),
  )

  return {
    context,
    log,
    logError,
    showError,
    own,
    homes: () => homes,
    onDidChangeHomes: homesChanged.event,
    command(id, run) {
      own(
        vscode.commands.registerCommand(id, async (...args) => {
          try {
            return await run(...(args as Parameters<typeof run>))
          } catch (error) {
            showError(error)
          }
        }),
      )
    },
  }
}

/** Notifications turn `[label](command:…)` into a live link; users' text must not. */
export const plainNotice = (text: string): string => text.replaceAll('](', ']\u200B(')

/** Quick picks and the status bar turn `$(name)` into an icon; users' text must not. */
export const plainLabel = (text: string): string => text.replaceAll('$(', '\\$(')

export const workspaceFolders = (): string[] => (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath)

/** The project of the active file's workspace folder, else of the first one. */
export function activeProject(): string | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri
  const folder = (uri && vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath) ?? workspaceFolders()[0]
  return folder && (findProjectRoot(folder) ?? folder)
}
