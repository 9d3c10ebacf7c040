import type * as vscode from 'vscode'

import type { Editor } from '../shared/editor.ts'
import { createCommands, switchFeatures, type Commands } from './commands.ts'
import { createMonitor } from './monitor.ts'
import { announceChanges, offerUpgrade } from './notices.ts'
import { createStatusBar } from './status-bar.ts'
import { featureNodes, profileNodes, type Node } from './tree.ts'

export interface Started {
  commands: Commands
  children(node?: Node): Node[]
}

export function startBundle(
  editor: Editor,
  view: vscode.TreeView<Node>,
  redraw: () => void,
  showEnforced: (enforced: boolean) => void,
): Started {
  const showStatus = createStatusBar(editor)
  const monitor = createMonitor(editor, (states, before) => {
    showStatus(states)
    showEnforced(
      states.some(({ installed, enabled, features }) => installed && enabled && features.guard?.state === 'active'),
    )
    announceChanges(states, before)
    redraw()
  })
  editor.own(view.onDidChangeVisibility(monitor.refresh))
  editor.own(
    view.onDidChangeCheckboxState(({ items }) => {
      switchFeatures(editor, monitor, items)
        .catch(editor.showError)
        // A refused switch must go back.
        .finally(() => (monitor.refresh(), redraw()))
    }),
  )
  offerUpgrade(editor, monitor.refresh()).catch(editor.logError)

  return {
    commands: createCommands(editor, monitor),
    children: (node) => (node ? featureNodes(node.state) : profileNodes(monitor.refresh())),
  }
}
