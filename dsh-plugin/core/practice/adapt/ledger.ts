// What an earlier import of a plugin wrote. Only a file that still matches it may be replaced or removed.
import { writeFileSync } from 'atomically'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import * as v from 'valibot'
import { ensurePrivateFolder } from '../../paths/index.ts'
import { BridleError, t } from '../../text/index.ts'

/** The checksum of each file, by its path from the skills folder. */
export type Ledger = Map<string, string>

const staysBelow = (path: string): boolean => !path.split(/[\\/]/).includes('..')
const STORED = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), files: v.record(v.pipe(v.string(), v.check(staysBelow)), v.string()) }),
)

export function readLedger(file: string): Ledger {
  if (!existsSync(file)) return new Map()
  const { success, output } = v.safeParse(STORED, readFileSync(file, 'utf8'))
  if (success) return new Map(Object.entries(output.files))
  throw new BridleError(
    'bad-ledger',
    t('{0} is damaged or from a newer Bridle. Delete it to import again; the skills that exist will be kept.', file),
  )
}

/** The names of the skills that the ledgers beside this one record. */
export function namesOfOtherPlugins(file: string): Set<string> {
  const folder = dirname(file)
  const others = (existsSync(folder) ? readdirSync(folder) : []).filter(
    (name) => name.endsWith('.json') && name !== basename(file),
  )
  return new Set(
    others.flatMap((name) => [...readLedger(join(folder, name)).keys()].map((path) => path.split('/')[0]!)),
  )
}

export function writeLedger(file: string, ledger: Ledger): void {
  ensurePrivateFolder(dirname(file))
  writeFileSync(file, JSON.stringify({ version: 1, files: Object.fromEntries(ledger) }, null, 2))
}
