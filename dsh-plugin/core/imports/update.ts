import { OVER_BUDGET_NOTE } from './findings.ts'
import { nameOf, noteLine, readMessage, statementsOf, writeMessage, type Statement } from './message.ts'
import type { Resolution } from './types.ts'

const REPLACES = 'Where a file was given before, it has changed, and this copy replaces the earlier one.'

/** The latest copy of each file in a history, any note that followed it, and the bytes of all copies. */
function readHistory(messages: string[]): { known: Map<string, Statement>; spent: number } {
  const known = new Map<string, Statement>()
  let spent = 0
  for (const statement of messages.flatMap(readMessage)) {
    known.set(statement.name, statement.note ? { ...known.get(statement.name), ...statement } : statement)
    spent += Buffer.byteLength(statement.content ?? '')
  }
  return { known, spent }
}

/** It names the version, so that each later change is told once. */
function changedNote(name: string, content: string): string {
  // FNV-1a, since loading node:crypto would slow every `bridle imports`.
  const hash = Buffer.from(content).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5)
  const version = (hash >>> 0).toString(16)
  return noteLine('changed', name, `the copy above is out of date (the file is now version ${version}); read it again`)
}

/**
 * The message that brings a session up to date, given the import messages still in its history; empty when it
 * lacks nothing. Every copy in the history counts against the budget. Without `recheck`, files that the session
 * has heard of are left as they are.
 */
export function nextMessage({ nodes, budget, template }: Resolution, history: string[], recheck: boolean): string {
  const { known, spent } = readHistory(history)
  const current = statementsOf(nodes)
  const news: Statement[] = []
  let left = budget - spent
  let replaces = false
  const tell = (name: string, note: string | undefined): void => {
    if (note !== known.get(name)?.note) news.push({ name, note })
  }

  for (const statement of current) {
    const { name, content, note } = statement
    const before = known.get(name)
    if (before && !recheck) continue
    if (content === undefined) tell(name, note)
    else if (content === before?.content) {
      if (note || before.note) tell(name, note ?? noteLine('restored', name, 'the latest copy above applies again'))
    } else if (Buffer.byteLength(content) <= left) {
      left -= Buffer.byteLength(content)
      replaces ||= before?.content !== undefined
      news.push(statement)
    } else if (before?.content === undefined) tell(name, noteLine('over-budget', name, OVER_BUDGET_NOTE))
    else tell(name, changedNote(name, content))
  }

  // A file that DSH has since loaded itself gives no statement, but is still imported.
  const imported = new Set(nodes.map(({ label }) => nameOf(label)))
  for (const { name, content } of recheck ? known.values() : [])
    if (content !== undefined && !imported.has(name))
      tell(name, noteLine('withdrawn', name, 'the instruction files no longer import it'))
  return writeMessage(news, template, replaces ? REPLACES : undefined)
}
