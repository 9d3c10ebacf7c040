import * as vscode from 'vscode'
import {
  activityOf,
  sessionStore,
  startSessions,
  type Client,
  type Scope,
  type Session,
  type SessionsEvent,
  type SessionsService,
} from '../../dsh-plugin/core/hook-log/index.ts'
import { findProjectRoot, realPath } from '../../dsh-plugin/core/paths/index.ts'
import { workspaceFolders, type Editor } from '../shared/editor.ts'

const SHOW_ALL = 'bridle.hookLog.allSessions'

/** The editor's copy of the session list, which a worker keeps current. */
export class Sessions implements vscode.Disposable {
  private readonly editor: Editor
  private readonly known = new Map<string, Session>()
  private readonly changed = new vscode.EventEmitter<void>()
  private readonly startedWaiting = new vscode.EventEmitter<Session>()
  private worker!: Client<SessionsService>
  private listing?: Promise<void>
  scope: Scope
  /** Why sessions may be missing from the list. */
  notice?: string
  readonly onDidChange = this.changed.event
  readonly onDidStartWaiting = this.startedWaiting.event

  constructor(editor: Editor) {
    this.editor = editor
    editor.own(editor.onDidChangeHomes(() => this.restart()))
    editor.own(vscode.workspace.onDidChangeWorkspaceFolders(() => this.restart()))
    this.start()
  }

  get(folder: string): Session | undefined {
    return this.known.get(folder)
  }

  /** Those known so far, newest first. */
  current(): Session[] {
    return [...this.known.values()].sort((a, b) => b.modifiedAt - a.modifiedAt)
  }

  async list(): Promise<Session[]> {
    const { worker } = this
    const listing = (this.listing ??= worker.ask('list').then(({ sessions, notice }) => {
      if (worker !== this.worker) return
      for (const session of sessions) this.known.set(session.folder, session)
      this.notice = notice
    }))
    await listing
    return listing === this.listing ? this.current() : this.list()
  }

  touch(path: string): Promise<void> {
    return this.worker.ask('touch', path)
  }

  async setShowAll(showAll: boolean): Promise<void> {
    await this.editor.context.workspaceState.update(SHOW_ALL, showAll)
    this.restart()
  }

  restart(): void {
    const { worker, listing } = this
    this.known.clear()
    this.listing = undefined
    this.start()
    // The tree does not ask again before its last question is answered.
    void Promise.allSettled([listing]).then(() => worker.dispose())
    this.changed.fire()
  }

  dispose(): void {
    this.worker.dispose()
  }

  private start(): void {
    const { context, logError } = this.editor
    const showAll = context.workspaceState.get(SHOW_ALL, false)
    const folders = workspaceFolders().map((folder) => findProjectRoot(folder) ?? folder)
    this.scope = showAll || !folders.length ? undefined : [...folders, ...folders.map(realPath)]
    void vscode.commands.executeCommand('setContext', SHOW_ALL, !this.scope)
    const cacheFile = vscode.Uri.joinPath(context.globalStorageUri, 'sessions.json').fsPath
    // Spelled as the editor's watcher spells it, with a small drive letter.
    const store = vscode.Uri.file(sessionStore(this.editor.homes())).fsPath
    const worker = startSessions(
      { store, scope: this.scope, cacheFile },
      {
        translations: vscode.l10n.bundle,
        onError: logError,
        onEvent: (event) => worker === this.worker && this.apply(event),
      },
    )
    this.worker = worker
  }

  private apply({ changed, removed, live }: SessionsEvent): void {
    for (const folder of removed) this.known.delete(folder)
    for (const session of changed) {
      const waitedBefore = this.known.get(session.folder)?.waitingFor !== undefined
      this.known.set(session.folder, session)
      if (live && !waitedBefore && activityOf(session) === 'waiting') this.startedWaiting.fire(session)
    }
    this.changed.fire()
  }
}
