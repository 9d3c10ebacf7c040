import type { SQLInputValue, StatementSync } from 'node:sqlite'
import { BridleError, t } from '../../text/index.ts'

export type Value = SQLInputValue

export interface Sql {
  get<Row>(sql: string, ...values: Value[]): Row | undefined
  all<Row>(sql: string, ...values: Value[]): Row[]
  /** The first column of the first row. */
  value<T>(sql: string, ...values: Value[]): T
  run(sql: string, ...values: Value[]): number
}

export interface Connection extends Sql {
  exec(sql: string): void
  inTransaction(): boolean
  close(): void
}

/** Loaded on first use, so that only the relay misses it, and without Node's warning in the user's terminal. */
function loadSqlite(): typeof import('node:sqlite') {
  const emitWarning = process.emitWarning.bind(process)
  process.emitWarning = () => {}
  try {
    const sqlite = process.getBuiltinModule?.('node:sqlite')
    // Earlier releases of the module lack `isTransaction`, which came with `backup`.
    if (sqlite && 'backup' in sqlite) return sqlite
  } finally {
    process.emitWarning = emitWarning
  }
  throw new BridleError(
    'no-sqlite',
    t('The task relay needs Node 22.19 or later, with node:sqlite. This is Node {0}.', process.versions.node),
  )
}

// Some Node releases read a text only as far as its first NUL.
const storable = (value: Value): Value => (typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value)

/** A lock held by another process fails a call at once: SQLite's own waiting would block the thread. */
export function connect(file: string): Connection {
  const db = new (loadSqlite().DatabaseSync)(file)
  const statements = new Map<string, StatementSync>()
  const prepared = (sql: string): StatementSync => statements.get(sql) ?? statements.set(sql, db.prepare(sql)).get(sql)!
  const get = <Row>(sql: string, ...values: Value[]) => prepared(sql).get(...values.map(storable)) as Row | undefined

  return {
    get,
    all: <Row>(sql: string, ...values: Value[]) => prepared(sql).all(...values.map(storable)) as Row[],
    value: <T>(sql: string, ...values: Value[]) => Object.values(get<object>(sql, ...values) ?? {})[0] as T,
    run: (sql, ...values) => Number(prepared(sql).run(...values.map(storable)).changes),
    exec: (sql) => db.exec(sql),
    inTransaction: () => db.isTransaction,
    close: () => db.close(),
  }
}
