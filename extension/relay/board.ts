import { existsSync, watch, type FSWatcher } from 'node:fs'
import * as vscode from 'vscode'
import { ensurePrivateFolder } from '../../dsh-plugin/core/paths/index.ts'
import { openRelay, projectOf, USER, type Desk, type Relay, type Scope } from '../../dsh-plugin/core/relay/index.ts'
import { activeProject, workspaceFolders, type Editor } from '../shared/editor.ts'

const QUEUE_KEY = 'relay.queue'

export const workspaceProjects = (): string[] => [
  ...new Set(workspaceFolders().flatMap((folder) => projectOf(folder) ?? [])),
]

/** Which queue the editor shows and how, and word of each change to it. */
export class Board {
  readonly #editor: Editor
  readonly #changed = new vscode.EventEmitter<void>()
  readonly onDidChange = this.#changed.event
  #watcher: FSWatcher | undefined
  relay: Relay
  search = ''
  allProjects = false

  constructor(editor: Editor) {
    this.#editor = editor
    this.relay = this.#open()
    editor.own(editor.onDidChangeHomes(() => void this.switchQueue(undefined).catch(editor.logError)))
    editor.own(vscode.workspace.onDidChangeWorkspaceFolders(() => this.refresh()))
  }

  #open(): Relay {
    return openRelay(this.#editor.homes(), this.#editor.context.workspaceState.get<string>(QUEUE_KEY))
  }

  /** Follows `relay.root`, and watches the queue's folder, anew if that was removed. Call it before each read. */
  follow(): void {
    const current = this.#open()
    if (current.root === this.relay.root && this.#watcher && existsSync(current.root)) return
    this.dispose()
    this.relay = current
    // The editor's own watcher gathers events for longer than a change may take to show.
    this.#watcher = watch(ensurePrivateFolder(current.root), (_, name) => {
      // macOS reports a file's changes only when it is closed, as the journal is. Elsewhere a read can touch it.
      if (name !== 'relay.db-journal' || process.platform === 'darwin') this.refresh()
    }).on('error', (error) => {
      this.#editor.logError(error)
      this.dispose()
    })
  }

  /** Undefined means the default queue. */
  async switchQueue(root: string | undefined): Promise<void> {
    await this.#editor.context.workspaceState.update(QUEUE_KEY, root)
    this.refresh()
  }

  refresh(): void {
    this.#changed.fire()
  }

  desk(folder = activeProject()): Desk {
    return this.relay.as({ name: USER, project: projectOf(folder) })
  }

  scope(): Scope {
    return this.allProjects ? 'all' : [...workspaceProjects(), null]
  }

  dispose(): void {
    this.#watcher?.close()
    this.#watcher = undefined
    this.relay.close()
  }
}
