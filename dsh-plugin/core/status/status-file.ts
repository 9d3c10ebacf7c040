import { writeFileSync } from 'atomically'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { bridleFolder, ensurePrivateFolder, type Homes } from '../paths/index.ts'

export const FEATURES = ['guard', 'cards', 'imports', 'relay', 'search', 'practice'] as const
export type FeatureName = (typeof FEATURES)[number]
export type FeatureState = { state: 'active' | 'off' } | { state: 'failed'; error: string }

/** What one DSH process says of itself. It is the only channel out: DSH prints no plugin's log. */
export interface Status {
  profile: string
  pid: number
  startedAt: number
  bundleVersion: string
  nodeVersion: string
  relayRoot?: string
  features: Partial<Record<FeatureName, FeatureState>>
}

export function writeStatus(homes: Homes, status: Status): void {
  const folder = ensurePrivateFolder(bridleFolder(homes, 'status'))
  writeFileSync(join(folder, `${status.profile}-${status.pid}.json`), JSON.stringify(status), { fsync: false })
}

/** Newest first. */
export function readStatuses(homes: Homes): Status[] {
  const folder = bridleFolder(homes, 'status')
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.json'))
    .map((name): Status => JSON.parse(readFileSync(join(folder, name), 'utf8')))
    .sort((a, b) => b.startedAt - a.startedAt)
}
