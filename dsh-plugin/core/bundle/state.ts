// The truth about each profile, from files alone: nothing is run.
import { statSync } from 'node:fs'
import { bridleFolder, bundleRoot, bundleVersion, type Homes } from '../paths/index.ts'
import {
  FEATURES,
  isRunning,
  machineStart,
  readIdentity,
  readStatuses,
  statusFolder,
  type FeatureName,
  type FeatureState,
  type Identity,
  type Status,
} from '../status/index.ts'
import { errorMessage, formatAge, t } from '../text/index.ts'
import { isChanging } from './change.ts'
import { hasJournal } from './journal.ts'
import {
  BUNDLE,
  bundlesOf,
  hasBundle,
  isOneShot,
  listProfiles,
  packageFolder,
  profilesFolder,
  type Profile,
} from './profiles.ts'
import { bundleRow, featureLabel, featuresOf } from './row.ts'
import { fits } from './toolchain.ts'

export type StateKind =
  | 'failed'
  | 'restart-needed'
  | 'outdated'
  | 'active'
  | 'changing'
  | 'not-running'
  | 'disabled'
  | 'not-installed'

export interface ProfileState {
  name: string
  kind: StateKind
  /** Why, in a sentence. */
  detail: string
  installed?: Identity
  enabled: boolean
  /** Whether we ship a bundle that should replace the installed one. */
  outdated: boolean
  /** What each feature last did; `active` here means switched on, and not known to fail. */
  features: Partial<Record<FeatureName, FeatureState>>
  /** The runs that speak for the installed bundle, newest first. */
  runs: Status[]
}

export const stateLabel = (kind: StateKind): string =>
  ({
    failed: t('failed'),
    'restart-needed': t('restart needed'),
    outdated: t('outdated'),
    active: t('active'),
    changing: t('installing'),
    'not-running': t('not running'),
    disabled: t('disabled'),
    'not-installed': t('not installed'),
  })[kind]

export const isNewer = (version: string | undefined): boolean => fits(version ?? '', `>${bundleVersion()}`)

export function failuresOf({ error, features }: Pick<Status, 'error' | 'features'>): string[] {
  const failed = FEATURES.flatMap((name) => {
    const feature = features[name]
    return feature?.state === 'failed' ? t('{0} failed: {1}', featureLabel(name), feature.error) : []
  })
  return error ? [t('The bundle failed: {0}', error), ...failed] : failed
}

/** What is running; else the last run of this build. A later check can add a failure, but cannot clear one. */
function runsThatCount(statuses: Status[], installed: Identity): Status[] {
  const running = statuses.filter((status) => !status.check && isRunning(status))
  if (running.length) return running
  const own = statuses.filter(({ build }) => build === installed.build)
  const last = own.find((status) => !status.check)
  return [...new Set([own[0], last])].filter((status) => status !== undefined)
}

function judge(profile: Profile, state: ProfileState, installed: Identity): Pick<ProfileState, 'kind' | 'detail'> {
  const real = state.runs.filter((status) => !status.check)
  const running = real.filter(isRunning)
  const [failure] = failuresOf({ features: state.features, error: state.runs.find(({ error }) => error)?.error })
  if (!state.enabled)
    return { kind: 'disabled', detail: t('DSH runs this profile without the bundle, so nothing is guarded.') }
  if (failure) return { kind: 'failed', detail: failure }
  if (running.some(({ build }) => build !== installed.build))
    return { kind: 'restart-needed', detail: t('DSH is still running the bundle that it started with. Restart it.') }
  if (state.outdated) return { kind: 'outdated', detail: t('A newer build of the bundle is ready to install.') }
  if (running.length)
    return {
      kind: 'active',
      detail: t('DSH is running with the bundle (process {0}).', running.map(({ pid }) => pid).join(', ')),
    }
  const installedAt = statSync(packageFolder(profile, BUNDLE)).mtimeMs
  const last = real.find(({ startedAt }) => startedAt >= installedAt)
  if (last)
    return {
      kind: 'not-running',
      detail: t('DSH last ran with the bundle {0}.', formatAge(Date.now() - (last.endedAt ?? last.startedAt))),
    }
  // A DSH without the bundle writes no status, so we cannot tell whether one is running.
  return isOneShot(profile) || installedAt < machineStart()
    ? { kind: 'not-running', detail: t('The next run loads it.') }
    : {
        kind: 'restart-needed',
        detail: t('DSH has not loaded the bundle yet. Start it, or restart it if it is running.'),
      }
}

function readState(homes: Homes, profile: Profile, statuses: Status[], blank: ProfileState): ProfileState {
  const installed = readIdentity(packageFolder(profile, BUNDLE))
  if (hasJournal(homes, profile))
    return isChanging(homes)
      ? { ...blank, kind: 'changing', detail: t('An install into {0} has not finished.', profile.name) }
      : { ...blank, kind: 'failed', detail: t('An install was interrupted. Install the bundle again.') }
  if (!hasBundle(profile))
    return statuses.some((status) => !status.check && isRunning(status))
      ? {
          ...blank,
          kind: 'restart-needed',
          detail: t('The bundle is removed, but DSH keeps running it until a restart.'),
        }
      : blank
  if (!installed)
    return { ...blank, kind: 'failed', detail: t('The bundle’s files are missing. Install the bundle again.') }

  const row = bundleRow(homes, profile)
  const runs = runsThatCount(statuses, installed)
  const featureState = (name: FeatureName): FeatureState =>
    featuresOf(row).includes(name)
      ? (runs.map(({ features }) => features[name]).find((feature) => feature?.state === 'failed') ?? {
          state: 'active',
        })
      : { state: 'off' }
  const state: ProfileState = {
    ...blank,
    installed,
    runs,
    enabled: row.disabled !== true && bundlesOf(profile).includes(BUNDLE),
    outdated: !isNewer(installed.version) && installed.build !== readIdentity(bundleRoot)?.build,
    features: Object.fromEntries(FEATURES.map((name) => [name, featureState(name)])),
  }
  return { ...state, ...judge(profile, state, installed) }
}

/** The folders in which a change can alter a state. */
export const stateFolders = (homes: Homes): string[] => [
  homes.dshHome,
  bridleFolder(homes),
  statusFolder(homes),
  profilesFolder(homes),
  ...listProfiles(homes).map(({ folder }) => folder),
]

export function profileStates(homes: Homes): ProfileState[] {
  const statuses = readStatuses(homes)
  return listProfiles(homes).map((profile) => {
    const { name } = profile
    const detail = t('DSH runs this profile without the bundle, so nothing is guarded.')
    const blank: ProfileState = {
      name,
      kind: 'not-installed',
      detail,
      enabled: false,
      outdated: false,
      features: {},
      runs: [],
    }
    try {
      return readState(
        homes,
        profile,
        statuses.filter((status) => status.profile === name),
        blank,
      )
    } catch (error) {
      return { ...blank, kind: 'failed', detail: errorMessage(error) }
    }
  })
}
