import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Homes } from '../paths/index.ts'
import { BridleError, decodeText, errorMessage, t } from '../text/index.ts'

/** The name of the bundle's package, and the id of its row. */
export const BUNDLE = 'dsh-bridle'
/** Only the desktop app may boot this profile, and only its launcher may change it. */
export const DESKTOP = 'desktop'
/** DSH creates these on first use. */
const STOCK_PROFILES = ['web', 'headless']

export interface Profile {
  name: string
  folder: string
  /** False for a stock profile that DSH has not created yet. */
  exists: boolean
}

export interface Manifest {
  version?: string
  dependencies?: Record<string, string>
  dsh?: { profile?: { bundles?: string[] }; bundle?: { patch?: string | string[] } }
}

export const profilesFolder = (homes: Homes): string => join(homes.dshHome, 'profiles')
export const packageFolder = (profile: Profile, name: string): string => join(profile.folder, 'node_modules', name)

export function profileAt(homes: Homes, name: string): Profile {
  const folder = join(profilesFolder(homes), name)
  return { name, folder, exists: existsSync(join(folder, 'package.json')) }
}

/** The stock profiles, created or not, and then every other one by name. */
export function listProfiles(homes: Homes): Profile[] {
  const names = existsSync(profilesFolder(homes)) ? readdirSync(profilesFolder(homes)).sort() : []
  return [...new Set([...STOCK_PROFILES, ...names])]
    .filter((name) => !name.startsWith('.'))
    .map((name) => profileAt(homes, name))
    .filter(({ name, exists }) => exists || STOCK_PROFILES.includes(name))
}

export function findProfile(homes: Homes, name: string): Profile {
  const profiles = listProfiles(homes)
  const found =
    profiles.find((profile) => profile.name === name) ??
    profiles.find((profile) => profile.name.toLowerCase() === name.toLowerCase())
  if (found) return found
  throw new BridleError(
    'no-profile',
    name === DESKTOP
      ? t('There is no desktop profile yet. Open DeepSeek Harness Desktop once, then quit it.')
      : t('There is no profile "{0}". The profiles are: {1}.', name, profiles.map((known) => known.name).join(', ')),
  )
}

/** The package.json of a profile or a package; empty when there is none. */
export function readManifest(folder: string): Manifest {
  const file = join(folder, 'package.json')
  if (!existsSync(file)) return {}
  try {
    return { ...JSON.parse(decodeText(readFileSync(file))) }
  } catch (error) {
    throw new BridleError('bad-manifest', t('{0} cannot be read: {1}', file, errorMessage(error)))
  }
}

/** The packages whose rows the profile loads. */
export const bundlesOf = (profile: Profile): string[] => readManifest(profile.folder).dsh?.profile?.bundles ?? []

/** Whether the profile answers one task and exits, so that there is never anything to restart. */
export const isOneShot = (profile: Profile): boolean => bundlesOf(profile).includes('@deepseek-ai/dsh-headless')

export const hasBundle = (profile: Profile): boolean =>
  BUNDLE in (readManifest(profile.folder).dependencies ?? {}) || bundlesOf(profile).includes(BUNDLE)

/** The packages that came from a file that is gone. pnpm reads each again at every install, so one blocks them all. */
export const lostSources = ({ folder }: Profile): { name: string; file: string }[] =>
  Object.entries(readManifest(folder).dependencies ?? {})
    .filter(([, source]) => /^file:[^~]/.test(source))
    .map(([name, source]) => ({ name, file: resolve(folder, source.slice('file:'.length)) }))
    .filter(({ file }) => !existsSync(file))
