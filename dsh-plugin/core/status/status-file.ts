import { writeFileSync } from 'atomically'
import { readdirSync, readFileSync, unlinkSync } from 'node:fs'
import { uptime } from 'node:os'
import { join } from 'node:path'
import { bridleFolder, ensurePrivateFolder, type Homes } from '../paths/index.ts'
import { errorCode } from '../text/index.ts'

export const FEATURES = ['guard', 'cards', 'imports', 'relay', 'search', 'practice'] as const
export type FeatureName = (typeof FEATURES)[number]
export type FeatureState = { state: 'active' | 'off' } | { state: 'failed'; error: string }

const FORMAT = 1

/** What one DSH process says of itself. It is the only channel out: DSH prints no plugin's log. */
export interface Status {
  profile: string
  pid: number
  startedAt: number
  endedAt?: number
  bundleVersion: string
  build?: string
  nodeVersion: string
  relayRoot?: string
  features: Partial<Record<FeatureName, FeatureState>>
  /** A failure that belongs to no one feature. */
  error?: string
  /** Each host API that was tried, and whether it worked. */
  hostApis?: Record<string, boolean>
  /** Marks a boot that the installer or the doctor started, with the id that they gave it. */
  check?: string
}

export const statusFolder = (homes: Homes): string => bridleFolder(homes, 'status')

// One process starts the bundle afresh at each live change of its row.
const fileOf = (homes: Homes, { profile, pid, startedAt }: Status): string =>
  join(statusFolder(homes), `${profile}-${pid}-${startedAt}.json`)

export function writeStatus(homes: Homes, status: Status): void {
  ensurePrivateFolder(statusFolder(homes))
  writeFileSync(fileOf(homes, status), JSON.stringify({ format: FORMAT, ...status }), { fsync: false })
}

export function removeStatus(homes: Homes, status: Status): void {
  try {
    unlinkSync(fileOf(homes, status))
  } catch {
    // Another process has removed it, or will.
  }
}

function readStatus(file: string): Status[] {
  try {
    const { format = FORMAT, ...status } = JSON.parse(readFileSync(file, 'utf8'))
    const whole = typeof status.profile === 'string' && status.pid > 0 && status.startedAt >= 0 && status.features
    return format === FORMAT && whole ? [status] : []
  } catch {
    return []
  }
}

/** Newest first. A file that is damaged, or that another process has just removed, is passed over. */
export function readStatuses(homes: Homes): Status[] {
  try {
    return readdirSync(statusFolder(homes))
      .filter((name) => name.endsWith('.json'))
      .flatMap((name) => readStatus(join(statusFolder(homes), name)))
      .sort((a, b) => b.startedAt - a.startedAt)
  } catch {
    return []
  }
}

/** No process is older than this. It errs early, since the clock may have been set since. */
export const machineStart = (): number => Date.now() - uptime() * 1000 - 60_000

/** A killed DSH cannot say that it ended, so its process is looked for too. */
export function isRunning({ pid, startedAt, endedAt }: Status): boolean {
  if (endedAt !== undefined || startedAt < machineStart()) return false
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return errorCode(error) === 'EPERM'
  }
}

/** Keeps every running status, and each profile's last finished run and last check. */
export function pruneStatuses(homes: Homes): void {
  const kept = new Set<string>()
  const finished = readStatuses(homes).filter((status) => !isRunning(status))
  for (const status of finished.sort((a, b) => (b.endedAt ?? b.startedAt) - (a.endedAt ?? a.startedAt))) {
    const kind = `${status.profile}/${Boolean(status.check)}`
    if (kept.has(kind)) removeStatus(homes, status)
    // Another process may get the number of a killed one, soon on Windows.
    else if (status.endedAt === undefined)
      for (const last of readStatus(fileOf(homes, status))) writeStatus(homes, { endedAt: last.startedAt, ...last })
    kept.add(kind)
  }
}
