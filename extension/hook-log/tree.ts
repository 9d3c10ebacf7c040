import * as vscode from 'vscode'
import { activityOf, LIVE_MS, type Session } from '../../dsh-plugin/core/hook-log/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { sessionItem, tooltipOf } from './session-item.ts'
import type { Sessions } from './sessions.ts'

const REDRAW_MS = 250

/** The Sessions view. Its elements are session folders. */
export class SessionTree implements vscode.Disposable {
  private readonly sessions: Sessions
  private readonly view: vscode.TreeView<string>
  private readonly redraw: () => void
  /** Subagents by their parent's folder, and the other sessions under `undefined`. */
  private byParent = new Map<string | undefined, Session[]>()
  private drawn = new Map<string, Session>()
  private redrawnAt = 0
  private redrawSoon?: NodeJS.Timeout
  private marksExpire?: NodeJS.Timeout

  constructor(sessions: Sessions, view: vscode.TreeView<string>, redraw: () => void) {
    this.sessions = sessions
    this.view = view
    this.redraw = redraw
    sessions.onDidChange(() => {
      this.redrawSoon ??= setTimeout(() => this.refresh(), Math.max(0, this.redrawnAt + REDRAW_MS - Date.now()))
    })
  }

  async children(folder?: string): Promise<string[]> {
    if (!folder) this.arrange(await this.sessions.list())
    return (this.byParent.get(folder) ?? []).map((session) => session.folder)
  }

  item(folder: string): vscode.TreeItem {
    return sessionItem(this.drawn.get(folder)!, this.byParent.has(folder), !this.sessions.scope)
  }

  withTooltip(item: vscode.TreeItem, folder: string): vscode.TreeItem {
    return Object.assign(item, { tooltip: tooltipOf(this.drawn.get(folder)!) })
  }

  dispose(): void {
    clearTimeout(this.redrawSoon)
    clearTimeout(this.marksExpire)
  }

  private arrange(sessions: Session[]): void {
    const folders = new Map(sessions.map(({ header, folder }) => [header?.id, folder]))
    this.drawn = new Map(sessions.map((session) => [session.folder, session]))
    this.byParent = new Map()
    for (const session of sessions) {
      const { isSubagent, parentSession, id } = session.header ?? {}
      const parent = isSubagent && parentSession && parentSession !== id ? folders.get(parentSession) : undefined
      if (!this.byParent.get(parent)?.push(session)) this.byParent.set(parent, [session])
    }
    this.view.description = this.sessions.scope ? undefined : t('All workspaces')
    this.view.message = this.sessions.notice
    this.mark(sessions)
  }

  private refresh(): void {
    this.redrawSoon = undefined
    this.mark(this.sessions.current())
    this.redraw()
  }

  private mark(sessions: Session[]): void {
    this.redrawnAt = Date.now()
    const active = sessions.map((session) => activityOf(session)).filter((activity) => activity !== 'ended')
    const waiting = active.filter((activity) => activity === 'waiting').length
    this.view.badge = waiting
      ? { value: waiting, tooltip: t('Sessions waiting for approval: {0}', waiting) }
      : undefined
    clearTimeout(this.marksExpire)
    if (active.length) this.marksExpire = setTimeout(() => this.refresh(), LIVE_MS)
  }
}
