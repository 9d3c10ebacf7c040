import { statSync } from 'node:fs'
import { BridleError, errorMessage, t } from '../../text/index.ts'
import { latestBackup } from './backup.ts'

const SQLITE = { busy: 5, corrupt: 11, notADatabase: 26 }

/** The low byte of an extended result code is its family. */
const resultCode = (error: unknown): number => ((error as { errcode?: number }).errcode ?? 0) & 0xff

export const isBusy = (error: unknown): boolean => resultCode(error) === SQLITE.busy

export function damaged(file: string, cause: string): BridleError {
  const backup = latestBackup(file)
  const advice = backup
    ? t('To recover, move it and its -journal file aside, then copy the daily backup {0} to its place.', backup)
    : t('There is no daily backup yet. Move it and its -journal file aside to start an empty queue.')
  return new BridleError('damaged', `${t('{0} is damaged ({1}) and was left as it is.', file, cause)} ${advice}`)
}

export const tooNew = (file: string, version: number): BridleError =>
  new BridleError(
    'newer-schema',
    t('{0} was written by a newer DSH Bridle (schema {1}) and was left as it is. Update Bridle here.', file, version),
  )

export const stillLocked = (file: string): BridleError =>
  new BridleError('busy', t('Another program keeps {0} locked, so nothing was changed. Try again.', file))

/** SQLite takes an empty file for a new one. One that is older than a backup has lost its content. */
export function wasEmptied(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false })
  const backup = stats?.size === 0 && latestBackup(file)
  return !!backup && stats.birthtimeMs <= statSync(backup).mtimeMs
}

export function explainFailure(error: unknown, file: string): BridleError {
  if (error instanceof BridleError) return error
  if ([SQLITE.corrupt, SQLITE.notADatabase].includes(resultCode(error))) return damaged(file, errorMessage(error))
  return new BridleError('unusable', t('Cannot use {0}: {1}', file, errorMessage(error)), { cause: error })
}
