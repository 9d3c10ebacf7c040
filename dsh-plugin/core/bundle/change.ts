// What installing and uninstalling share: one change at a time, and none that is left half done.
import { writeFile } from 'atomically'
import { join } from 'node:path'
import { bridleFolder, ensurePrivateFolder, type Homes } from '../paths/index.ts'
import { maskSecrets } from '../secrets/index.ts'
import { BridleError, t } from '../text/index.ts'
import type { Dialog } from './dialog.ts'
import { isUntrusted, type Setup } from './finder.ts'
import { closeJournal, openJournal, rollBack } from './journal.ts'
import { isLocked, withLock } from './lock.ts'
import { BUNDLE, bundlesOf, lostSources, readManifest, type Manifest, type Profile } from './profiles.ts'
import { run, type Launch } from './run.ts'

const OUTPUT_LINES = 30
const lockPath = (homes: Homes): string => bridleFolder(homes, 'install')

export const isChanging = (homes: Homes): boolean => isLocked(lockPath(homes))

/** Runs `work` while no other window or command line is at work on this DSH home. */
export function exclusively<T>(setup: Setup, dialog: Pick<Dialog, 'progress'>, work: () => Promise<T>): Promise<T> {
  const { homes, signal } = setup
  // Booting a profile runs its plugins.
  if (isUntrusted(setup, homes.dshHome))
    throw new BridleError('untrusted', t('The DSH home {0} lies in a workspace that is not trusted.', homes.dshHome))
  ensurePrivateFolder(bridleFolder(homes))
  return withLock(lockPath(homes), work, {
    signal,
    onWait: () => dialog.progress(t('Waiting for another install to end…')),
  })
}

/** If `work` fails or is cancelled, the profile is put back. */
export async function undoably(
  homes: Homes,
  profile: Profile,
  hold: boolean,
  work: () => Promise<void>,
): Promise<void> {
  try {
    await openJournal(homes, profile, hold)
    await work()
  } catch (error) {
    await rollBack(homes, profile)
    throw error
  }
  await closeJournal(homes, profile)
}

/** A refusal whose first line is for a notice, and whose other lines are what the program printed. */
export function failure(code: string, summary: string, output: string): BridleError {
  const lines = maskSecrets(output)
    .split(/\r?\n/)
    .filter((line) => line.trim() && !/^\s+at /.test(line))
  return new BridleError(code, [summary, ...lines.slice(-OUTPUT_LINES).map((line) => line.slice(0, 500))].join('\n'))
}

export async function dshPlugin(
  dsh: Launch,
  profile: Profile,
  args: [verb: string, target: string],
  signal?: AbortSignal,
): Promise<void> {
  const { ok, output } = await run(dsh, ['plugin', '--profile', profile.name, ...args], { seconds: 600, signal })
  if (!ok) throw failure('pnpm-failed', t('"dsh plugin {0}" failed, so the profile stays as it was.', args[0]), output)
}

const writeManifest = (profile: Profile, manifest: Manifest): Promise<void> =>
  writeFile(join(profile.folder, 'package.json'), `${JSON.stringify(manifest, undefined, 2)}\n`)

/** Puts the bundle on the list of those that the profile loads, or takes it off. */
export async function setListed(profile: Profile, listed: boolean): Promise<void> {
  const before = bundlesOf(profile)
  if (before.includes(BUNDLE) === listed) return
  const manifest = readManifest(profile.folder)
  const bundles = listed ? [...before, BUNDLE] : before.filter((name) => name !== BUNDLE)
  await writeManifest(profile, {
    ...manifest,
    dsh: { ...manifest.dsh, profile: { ...manifest.dsh?.profile, bundles } },
  })
}

/** pnpm reads the old tarball even to replace it, so the profile must stop naming one that is gone. */
export async function forgetLostTarball(profile: Profile): Promise<void> {
  if (!lostSources(profile).some(({ name }) => name === BUNDLE)) return
  const manifest = readManifest(profile.folder)
  delete manifest.dependencies![BUNDLE]
  await writeManifest(profile, manifest)
}
