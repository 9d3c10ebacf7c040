import { spawnSync, type ChildProcess } from 'node:child_process'
import { join } from 'node:path'

/** Spawn options for `killTree`. Windows finds children by their parent, and would open a console for a group. */
export const AS_TREE = { detached: process.platform !== 'win32', windowsHide: true }

/** Ends a program that was started with `AS_TREE`, and all that it started. */
export function killTree(child: ChildProcess): void {
  const { pid } = child
  if (!pid) return
  try {
    if (AS_TREE.detached) process.kill(-pid, 'SIGKILL')
    else
      spawnSync(
        join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/taskkill.exe'),
        ['/pid', `${pid}`, '/t', '/f'],
        { windowsHide: true },
      )
  } catch {
    // It has already ended.
  }
  child.kill('SIGKILL')
}
