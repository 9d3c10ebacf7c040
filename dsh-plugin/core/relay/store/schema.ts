import type { Connection } from './connection.ts'

const SHELF = 'project, status, blocked, rank'
const shelfOf = (row: 'new' | 'old'): string => SHELF.replace(/\w+/g, `${row}.$&`)
const addToShelf = (row: 'new' | 'old', count: number): string =>
  `INSERT INTO shelves VALUES (${shelfOf(row)}, ${count}) ON CONFLICT DO UPDATE SET size = size + excluded.size;`

/**
 * Entry N takes a file from schema version N to N + 1. Append to this list; never edit a released entry.
 * Times are epoch milliseconds, and an empty project means none.
 */
export const MIGRATIONS = [
  `CREATE TABLE tasks (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    project TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('open', 'claimed', 'done', 'deleted')),
    blocked INTEGER NOT NULL DEFAULT 0,
    rank INTEGER NOT NULL,
    createdAt INTEGER NOT NULL,
    sourceSession TEXT NOT NULL,
    claimedBy TEXT CHECK (status != 'claimed' OR claimedBy IS NOT NULL),
    claimedAt INTEGER,
    lineage TEXT, -- JSON: the holding session and those above it; null for a person
    leaseEndsAt INTEGER,
    ticket TEXT,
    doneAt INTEGER,
    tags TEXT NOT NULL, -- each between line feeds
    link TEXT,
    title TEXT NOT NULL,
    description TEXT NOT NULL,
    result TEXT
  ) STRICT;
  CREATE INDEX tasks_by_shelf ON tasks (${SHELF}, createdAt);
  CREATE INDEX tasks_by_finish ON tasks (${SHELF}, doneAt) WHERE doneAt IS NOT NULL;
  CREATE INDEX tasks_by_lease ON tasks (project, leaseEndsAt) WHERE leaseEndsAt IS NOT NULL;

  -- A shelf is one run of tasks_by_shelf. Its size makes counting independent of the queue's length.
  CREATE TABLE shelves (
    project TEXT, status TEXT, blocked INTEGER, rank INTEGER, size INTEGER NOT NULL, PRIMARY KEY (${SHELF})
  ) STRICT, WITHOUT ROWID;
  CREATE TRIGGER shelve AFTER INSERT ON tasks BEGIN ${addToShelf('new', 1)} END;
  CREATE TRIGGER reshelve AFTER UPDATE OF ${SHELF} ON tasks BEGIN ${addToShelf('old', -1)} ${addToShelf('new', 1)} END;

  CREATE TABLE dependencies (task INTEGER, needs INTEGER, PRIMARY KEY (task, needs)) STRICT, WITHOUT ROWID;
  CREATE INDEX dependents ON dependencies (needs);

  CREATE TABLE history (
    task INTEGER, step INTEGER, at INTEGER NOT NULL, actor TEXT NOT NULL, change TEXT NOT NULL, PRIMARY KEY (task, step)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE handoffs (
    sessionId TEXT NOT NULL, project TEXT NOT NULL, updatedAt INTEGER NOT NULL, openTasks INTEGER NOT NULL,
    summary TEXT NOT NULL, UNIQUE (sessionId, project)
  ) STRICT;
  CREATE INDEX handoffs_by_project ON handoffs (project, updatedAt);

  CREATE TABLE imports (file TEXT PRIMARY KEY, stamp TEXT NOT NULL, counter INTEGER NOT NULL) STRICT;`,
]

export const schemaVersion = (db: Connection): number => db.value('PRAGMA user_version')

/** Runs inside the caller's transaction, so a file is always at one whole version. */
export function migrate(db: Connection, migrations: string[]): void {
  for (const migration of migrations.slice(schemaVersion(db))) db.exec(migration)
  db.exec(`PRAGMA user_version = ${migrations.length}`)
}
