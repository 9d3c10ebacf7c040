import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ensurePrivateFolder } from '../../paths/index.ts'
import type { Sql } from './connection.ts'

const KEPT_BACKUPS = 7

const backupFolder = (file: string): string => join(dirname(file), 'backups')

/** Our files in the backup folder whose names end in `ending`, newest first. */
function backupFiles(file: string, ending: string): string[] {
  const folder = backupFolder(file)
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => /^relay-\d{4}-\d\d-\d\d\./.test(name) && name.endsWith(ending))
    .sort()
    .reverse()
    .map((name) => join(folder, name))
}

export const latestBackup = (file: string): string | undefined => backupFiles(file, '.db')[0]

/** Makes the day's backup unless it exists. VACUUM reads every row, so damage fails it instead of being copied. */
export function backUp(db: Sql, file: string, day: string): void {
  const backup = join(backupFolder(file), `relay-${day}.db`)
  if (existsSync(backup)) return
  ensurePrivateFolder(dirname(backup))
  const partial = `${backup}.${process.pid}.partial`
  try {
    db.run('VACUUM INTO ?', partial)
    renameSync(partial, backup)
  } finally {
    rmSync(partial, { force: true })
  }
  const abandoned = [...backupFiles(file, '.partial'), ...backupFiles(file, '.partial-journal')]
  for (const old of [...backupFiles(file, '.db').slice(KEPT_BACKUPS), ...abandoned.filter((path) => path < backup)])
    rmSync(old, { force: true })
}
