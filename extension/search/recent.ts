import { access } from 'node:fs/promises'
import type * as vscode from 'vscode'

const KEY = 'search.recent.v1'
const KEPT = 20

export const rememberPick = (state: vscode.Memento, path: string): Thenable<void> =>
  state.update(KEY, [...new Set([path, ...state.get<string[]>(KEY, [])])].slice(0, KEPT))

/** The latest picks that still exist, newest first. */
export async function recentPicks(state: vscode.Memento): Promise<string[]> {
  const paths = state.get<string[]>(KEY, [])
  const checks = await Promise.allSettled(paths.map((path) => access(path)))
  return paths.filter((_, at) => checks[at]!.status === 'fulfilled')
}
