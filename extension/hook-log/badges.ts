// Counts at the right edge of the Sessions view, where a long title cannot push them out of sight.
import * as vscode from 'vscode'
import type { Counts } from '../../dsh-plugin/core/hook-log/index.ts'

const SCHEME = 'bridle-session'
/** A badge holds two characters, and each provider gives one badge. */
const SIGNS = { denials: '⊘', asks: '?' }

/** The counts are the whole address, so a badge never has to be refreshed. */
export const badgeUri = ({ denials, asks }: Counts): vscode.Uri =>
  vscode.Uri.from({ scheme: SCHEME, path: `/${denials}-${asks}`, query: JSON.stringify({ denials, asks }) })

export function registerBadges(): vscode.Disposable {
  const providers = Object.entries(SIGNS).map(([name, sign]) =>
    vscode.window.registerFileDecorationProvider({
      provideFileDecoration({ scheme, query }) {
        const count: number = scheme === SCHEME ? JSON.parse(query)[name] : 0
        return count ? { badge: `${sign}${count > 9 ? '+' : count}` } : undefined
      },
    }),
  )
  return vscode.Disposable.from(...providers)
}
