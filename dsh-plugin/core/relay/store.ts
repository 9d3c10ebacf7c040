import { join } from 'node:path'
import { loadSettings } from '../config/index.ts'
import { ensurePrivateFolder, expandHome, type Homes } from '../paths/index.ts'
import { BridleError } from '../text/index.ts'

export interface Task {
  id: string
  title: string
  status: string
  claimedBy: string | null
}

export interface Relay {
  push(title: string): Task
  list(): Task[]
  claim(id: string, holder: string): Task
  close(): void
}

export function relayRoot(homes: Homes, rowRoot?: string): string {
  return expandHome(rowRoot || loadSettings(homes).settings.relay.root, homes.home) || join(homes.dshHome, 'task-relay')
}

export async function openRelay(root: string): Promise<Relay> {
  const { DatabaseSync } = await import('node:sqlite')
  const db = new DatabaseSync(join(ensurePrivateFolder(root), 'relay.db'), { timeout: 2000 })
  db.exec(
    "CREATE TABLE IF NOT EXISTS tasks (id TEXT PRIMARY KEY, title TEXT, status TEXT DEFAULT 'open', claimedBy TEXT)",
  )
  const row = (sql: string, ...values: string[]) => db.prepare(sql).get(...values) as Task | undefined
  return {
    push: (title) => ({
      ...row(
        'INSERT INTO tasks (id, title) VALUES (? || (SELECT count(*) + 1 FROM tasks), ?) RETURNING *',
        `T${Date.now()}-`,
        title,
      )!,
    }),
    list: () => db.prepare('SELECT * FROM tasks ORDER BY rowid DESC').all() as unknown as Task[],
    claim(id, holder) {
      const task = row(
        "UPDATE tasks SET status = 'claimed', claimedBy = ? WHERE id = ? AND status = 'open' RETURNING *",
        holder,
        id,
      )
      if (task) return { ...task }
      const held = row('SELECT * FROM tasks WHERE id = ?', id)
      throw new BridleError(
        'refused',
        held ? `${id} is already claimed by ${held.claimedBy}.` : `There is no task ${id}.`,
      )
    },
    close: () => db.close(),
  }
}
