// The doctor's checks of one profile.
import type { Homes } from '../paths/index.ts'
import { FEATURES, HOST_APIS, writeStatus, type HostApi, type Status } from '../status/index.ts'
import { t } from '../text/index.ts'
import { bootProfile } from './boot.ts'
import { failure } from './change.ts'
import { check, type Check } from './dialog.ts'
import { checkConflicts, preflight } from './preflight.ts'
import { DESKTOP, lostSources, type Profile } from './profiles.ts'
import { featureLabel } from './row.ts'
import { failuresOf, stateLabel, type ProfileState, type StateKind } from './state.ts'
import type { Toolchain } from './toolchain.ts'

const TROUBLE: StateKind[] = ['failed', 'outdated', 'not-installed', 'disabled']
const SEEN_IN_A_STEP: HostApi[] = ['agent/pre-step', 'session/event']

function checkState({ kind, detail, installed, features, runs }: ProfileState): Check {
  const off = FEATURES.filter((feature) => features[feature]?.state === 'off').map(featureLabel)
  // Before its first start, a profile is only waiting.
  const stale = kind === 'restart-needed' && (!installed || runs.some(({ build }) => build !== installed.build))
  const verdict =
    TROUBLE.includes(kind) || stale ? 'not-met' : kind === 'active' || kind === 'not-running' ? 'met' : 'unknown'
  return check(
    verdict,
    t('Bundle'),
    `${stateLabel(kind)}. ${detail}`,
    ...failuresOf({ features }).filter((line) => line !== detail),
    ...(installed ? [t('Version {0}, build {1}', installed.version, installed.build)] : []),
    ...(off.length ? [t('Switched off: {0}', off.join(', '))] : []),
  )
}

function checkSources(profile: Profile): Check[] {
  const lost = lostSources(profile).map(({ name, file }) =>
    t('{0} came from {1}, which is gone. Install it again, or remove it.', name, file),
  )
  return lost.length ? [check('not-met', t('Package files'), ...lost)] : []
}

/** `runs` are newest first, and a later finding replaces an earlier one. */
function checkApis(runs: Status[]): Check[] {
  const results: Record<string, boolean> = Object.assign({}, ...runs.map(({ hostApis }) => hostApis).reverse())
  const apis = Object.keys(HOST_APIS) as HostApi[]
  const working = apis.filter((api) => results[api])
  const unseen = SEEN_IN_A_STEP.filter((api) => !(api in results))
  const label = t('Host API')
  const broken = (api: HostApi): Check =>
    check(
      'not-met',
      label,
      t('{0} no longer works as Bridle uses it. This affects: {1}.', api, HOST_APIS[api].map(featureLabel).join(', ')),
    )
  return [
    ...apis.filter((api) => results[api] === false).map(broken),
    ...(working.length ? [check('met', label, working.join(', '))] : []),
    ...(unseen.length
      ? [check('unknown', label, t('{0}: these show only once an agent has taken a step.', unseen.join(', ')))]
      : []),
  ]
}

/** A bundle that never started cannot say so, and the status bar should. The next boot supersedes this. */
function recordSilence(homes: Homes, { name, installed }: ProfileState, error: string): void {
  const now = Date.now()
  const run = { profile: name, pid: process.pid, startedAt: now, endedAt: now, nodeVersion: '', check: 'doctor' }
  writeStatus(homes, { ...run, bundleVersion: installed!.version, build: installed!.build, features: {}, error })
}

export async function checkProfile(tools: Toolchain, profile: Profile, state: ProfileState): Promise<Check[]> {
  const { checks, dsh } = await preflight(tools, profile)
  const wanted = FEATURES.filter((feature) => state.features[feature]?.state !== 'off')
  checks.push(checkState(state), checkConflicts(tools.setup.homes, profile, wanted), ...checkSources(profile))
  if (!state.enabled) return checks
  if (!dsh || profile.name === DESKTOP)
    return [
      ...checks,
      check('unknown', t('Boot'), t('Bridle cannot boot this profile here.')),
      ...checkApis(state.runs),
    ]

  const { ok, output, status } = await bootProfile(tools.setup, dsh, profile)
  if (!ok || !status) {
    const summary = ok ? t('DSH booted, but did not start the bundle.') : t('DSH does not boot this profile.')
    recordSilence(tools.setup.homes, state, summary)
    return [...checks, check('not-met', t('Boot'), failure('', summary, output).message), ...checkApis(state.runs)]
  }
  const failures = failuresOf(status)
  const boot = failures.length
    ? check('not-met', t('Boot'), ...failures)
    : check('met', t('Boot'), t('DSH booted on Node.js {0}, and every chosen feature started.', status.nodeVersion))
  return [...checks, boot, ...checkApis([status, ...state.runs])]
}
