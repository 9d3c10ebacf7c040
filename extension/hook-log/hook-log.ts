import * as vscode from 'vscode'
import { findSession, sessionStore } from '../../dsh-plugin/core/hook-log/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { plainNotice, type Editor } from '../shared/editor.ts'
import { registerBadges } from './badges.ts'
import type { CommandName } from './index.ts'
import { pickSession } from './picker.ts'
import { titleOf } from './session-item.ts'
import { Sessions } from './sessions.ts'
import { SessionTree } from './tree.ts'
import { Viewers } from './viewers.ts'

export interface HookLog {
  sessions: Sessions
  tree: SessionTree
  viewers: Viewers
  commands: Record<CommandName, (argument: never) => unknown>
}

export function createHookLog(editor: Editor, view: vscode.TreeView<string>, redraw: () => void): HookLog {
  const viewers = new Viewers(editor)
  const sessions = editor.own(new Sessions(editor))
  const tree = editor.own(new SessionTree(sessions, view, redraw))
  editor.own(registerBadges())
  const openLog = (path: string): void => viewers.open({ kind: 'log', path })

  sessions.onDidStartWaiting(async (session) => {
    const text = t('"{0}" is waiting for your approval of {1} in DSH.', titleOf(session), session.waitingFor ?? '')
    if (await vscode.window.showInformationMessage(plainNotice(text), t('Show Hook Log'))) openLog(session.folder)
  })

  async function openFile(uri?: vscode.Uri): Promise<void> {
    const defaultUri = vscode.Uri.file(sessionStore(editor.homes()))
    const picked = uri ?? (await vscode.window.showOpenDialog({ title: t('Open a Session Log'), defaultUri }))?.[0]
    if (picked) openLog(picked.fsPath)
  }

  return {
    sessions,
    tree,
    viewers,
    commands: {
      async open() {
        const picked = await pickSession(sessions)
        if (picked) await (picked.folder ? openLog(picked.folder) : openFile())
      },
      openFile,
      openSession: (id: string) => openLog(findSession(editor.homes(), id)),
      openItem: openLog,
      openBeside: (path: string) => viewers.openBeside({ kind: 'log', path }),
      audit: () => viewers.open({ kind: 'audit', path: sessionStore(editor.homes()), scope: sessions.scope }),
      auditItem: (path: string) => viewers.open({ kind: 'audit', path }),
      copyId: (folder: string) => vscode.env.clipboard.writeText(sessions.get(folder)?.header?.id ?? ''),
      refresh: () => sessions.restart(),
      showAll: () => sessions.setShowAll(true),
      showWorkspace: () => sessions.setShowAll(false),
    },
  }
}
