import { bundleVersion, type Homes } from '../paths/index.ts'
import { isRunning, readStatuses, removeStatus, type FeatureName } from '../status/index.ts'
import { t } from '../text/index.ts'
import { carryOver, oldRelayRoot } from './carry-over.ts'
import { dshPlugin, exclusively, failure, forgetLostTarball, setListed, undoably } from './change.ts'
import { findConflicts, type Conflict } from './conflicts.ts'
import { requireConsent, type Dialog } from './dialog.ts'
import { rollBack } from './journal.ts'
import { editPatch } from './patch.ts'
import { checkConflicts, describeConflict, prepareDsh } from './preflight.ts'
import {
  BUNDLE,
  bundlesOf,
  DESKTOP,
  findProfile,
  isOneShot,
  packageFolder,
  profileAt,
  readManifest,
  type Profile,
} from './profiles.ts'
import { bundleRow, featuresOf } from './row.ts'
import { run } from './run.ts'
import { isNewer } from './state.ts'
import { mendFiles, pruneTarballs, storeTarball, tarballArgument } from './tarball.ts'
import type { Toolchain } from './toolchain.ts'
import { rehearse, verify, writeRows, type Plan } from './verify.ts'

export interface Result {
  profile: string
  /** `by-hand` means that the user must finish in the desktop app. */
  outcome: 'installed' | 'uninstalled' | 'absent' | 'by-hand'
  summary: string
  notes: string[]
  /** For the user to paste into the desktop app. */
  tarball?: string
}

async function askBeforeChanging(profile: Profile, conflicts: Conflict[], dialog: Dialog): Promise<void> {
  const installed = installedVersion(profile)
  if (isNewer(installed)) {
    const text = t(
      'The profile {0} has version {1} of the bundle, which is newer than this one, {2}.',
      profile.name,
      installed!,
      bundleVersion(),
    )
    await requireConsent(dialog, { kind: 'downgrade', text, action: t('Downgrade') })
  }
  if (conflicts.length) {
    const offer = t(
      'The profile {0} has plugins that Bridle replaces. Bridle can disable them and carry over their settings and tasks.',
      profile.name,
    )
    const otherwise = t('To keep one, install without the features that do its job.')
    const text = [offer, '', ...conflicts.map(describeConflict), otherwise].join('\n')
    await requireConsent(dialog, { kind: 'replace', text, action: t('Disable and Carry Over') })
  }
}

function installedVersion(profile: Profile): string | undefined {
  try {
    return readManifest(packageFolder(profile, BUNDLE)).version
  } catch {
    return undefined
  }
}

/** DSH creates a stock profile when it first reads it. */
async function createProfile({ setup, dsh, profile }: Plan): Promise<void> {
  const args = ['--profile', profile.name, '--dump-default-config']
  const { ok, output } = await run(dsh, args, { seconds: 120, signal: setup.signal })
  if (!ok) throw failure('no-profile', t('DSH could not create the profile {0}.', profile.name), output)
}

/** At no point does the profile load code that has not been proven: new code is either held off or rehearsed. */
async function addBundle(plan: Plan, upgrading: boolean, dialog: Dialog): Promise<void> {
  const { setup, dsh, profile, tarball } = plan
  const bootable = profile.name !== DESKTOP
  if (upgrading || !bootable) {
    dialog.progress(t('Trying the bundle in a scratch profile…'))
    await rehearse(plan)
  }
  await undoably(setup.homes, profile, !upgrading, async () => {
    dialog.progress(t('Adding the bundle to {0}…', profile.name))
    await forgetLostTarball(profile)
    await dshPlugin(dsh, profile, ['add', tarballArgument(tarball, profile)], setup.signal)
    await mendFiles(tarball, packageFolder(profile, BUNDLE))
    await setListed(profile, true)
    if (bootable) {
      dialog.progress(t('Booting {0} to verify it…', profile.name))
      await verify(plan)
    }
    setup.signal?.throwIfAborted()
  })
}

/** Their failures are what a reinstall was for, and the verifying boot has just found none. */
function forgetFinishedRuns(homes: Homes, profile: Profile): void {
  for (const status of readStatuses(homes))
    if (status.profile === profile.name && !status.check && !isRunning(status)) removeStatus(homes, status)
}

function summarize(profile: Profile, disabled: boolean): string {
  const done = t('The bundle is installed in {0}.', profile.name)
  if (disabled) return `${done} ${t('It is disabled there.')}`
  if (profile.name === DESKTOP) return `${done} ${t('Start DeepSeek Harness Desktop again to load it.')}`
  return `${done} ${isOneShot(profile) ? t('The next run loads it.') : t('If DSH is running, restart it.')}`
}

/** Installs, reinstalls or upgrades. Without `chosen`, the profile keeps its features: at first, all of them. */
export function installBundle(
  tools: Toolchain,
  name: string,
  dialog: Dialog,
  chosen?: readonly FeatureName[],
): Promise<Result> {
  const { setup } = tools
  const { homes } = setup
  return exclusively(setup, dialog, async () => {
    const found = findProfile(homes, name)
    await rollBack(homes, found)
    const features = chosen ?? featuresOf(bundleRow(homes, found))
    const dsh = await prepareDsh(tools, found, dialog, [checkConflicts(homes, found, features)])
    const conflicts = findConflicts(homes, found, features)
    await askBeforeChanging(found, conflicts, dialog)

    const tarball = await storeTarball(homes)
    const root = bundleRow(homes, found).config?.root ?? oldRelayRoot(conflicts)
    const upgrading = bundlesOf(found).includes(BUNDLE)
    if (dsh) {
      const plan = { setup, dsh, profile: found, tarball, features, conflicts, root }
      if (!found.exists) await createProfile(plan)
      await addBundle({ ...plan, profile: profileAt(homes, found.name) }, upgrading, dialog)
    }

    const profile = profileAt(homes, found.name)

    // One write, so that DSH never has both ours and a replaced plugin, or neither.
    await editPatch(profile, (patch) => {
      if (!upgrading) patch.set(BUNDLE, ['disabled'], undefined)
      writeRows(patch, { features, conflicts, root })
    })
    const notes = await carryOver(homes, conflicts, root)
    pruneTarballs(homes, tarball)
    if (dsh) forgetFinishedRuns(homes, profile)
    if (dsh)
      return {
        profile: profile.name,
        outcome: 'installed',
        summary: summarize(profile, bundleRow(homes, profile).disabled === true),
        notes,
      }

    const steps = t(
      'Finish in DeepSeek Harness Desktop: open its Plugins page, install from the path below, then quit the app completely and start it again.',
    )
    return { profile: profile.name, outcome: 'by-hand', summary: `${steps}\n${tarball}`, notes, tarball }
  })
}
