import { checkCount, checkText } from './input.ts'
import { countTasks } from './list.ts'
import { isoTime, type Tx } from './rows.ts'
import type { Handoff } from './types.ts'
import { allOf, containsWords, inScope, type Condition, type Scope } from './where.ts'

export interface HandoffQuery {
  scope?: Scope
  /** Finds that session's handoff in whichever project. */
  sessionId?: string
  search?: string
  limit?: number
}

export interface HandoffPage {
  handoffs: Handoff[]
  total: number
  elsewhere: number
}

type HandoffRow = Omit<Handoff, 'updatedAt'> & { updatedAt: number }

export function saveHandoff({ db }: Tx, { sessionId, project, updatedAt, openTasks, summary }: Handoff): void {
  const values = [sessionId, project ?? '', Date.parse(updatedAt), openTasks, summary]
  db.run('INSERT OR REPLACE INTO handoffs VALUES (?, ?, ?, ?, ?)', ...values)
}

/** A session has one current handoff. A person moves between projects, and has one in each. */
export function writeHandoff(tx: Tx, summary: string): Handoff {
  checkText('summary', summary)
  const { name: sessionId, project, agent } = tx.caller
  const openTasks = countTasks(tx, { status: 'open' }).total
  const handoff = { sessionId, summary, openTasks, updatedAt: isoTime(tx.now), project }
  if (agent) tx.db.run('DELETE FROM handoffs WHERE sessionId = ?', sessionId)
  saveHandoff(tx, handoff)
  return handoff
}

export function readHandoffs({ db, caller }: Tx, query: HandoffQuery = {}): HandoffPage {
  const { sessionId, search = '', limit = 5 } = query
  checkCount('limit', limit)
  const matches: Condition[] = [
    sessionId ? ['sessionId = ?', sessionId] : ['1'],
    ...containsWords(['summary', 'sessionId'], search),
  ]
  const count = ([where, ...values]: Condition): number =>
    db.value(`SELECT count(*) FROM handoffs WHERE ${where}`, ...values)
  const within = allOf([...matches, inScope(caller, sessionId ? 'all' : query.scope)])
  const [where, ...values] = within
  const rows = db.all<HandoffRow>(
    `SELECT sessionId, summary, openTasks, updatedAt, project FROM handoffs WHERE ${where}
    ORDER BY updatedAt DESC, rowid DESC LIMIT ?`,
    ...values,
    limit,
  )
  const total = count(within)
  return {
    handoffs: rows.map((row) => ({ ...row, updatedAt: isoTime(row.updatedAt), project: row.project || null })),
    total,
    elsewhere: count(allOf(matches)) - total,
  }
}
