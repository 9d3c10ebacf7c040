import { FEATURES } from '../status/index.ts'
import { t } from '../text/index.ts'
import { dshPlugin, exclusively, setListed, undoably } from './change.ts'
import type { Dialog } from './dialog.ts'
import type { Result } from './install.ts'
import { rollBack } from './journal.ts'
import { editPatch } from './patch.ts'
import { prepareDsh } from './preflight.ts'
import { BUNDLE, findProfile, hasBundle, readManifest } from './profiles.ts'
import { writeFeatures } from './row.ts'
import { pruneTarballs } from './tarball.ts'
import type { Toolchain } from './toolchain.ts'

/** Takes the bundle out of a profile. Tasks, settings, sessions and the preset that sessions name all stay. */
export function uninstallBundle(tools: Toolchain, name: string, dialog: Dialog): Promise<Result> {
  const { homes, signal } = tools.setup
  return exclusively(tools.setup, dialog, async () => {
    const profile = findProfile(homes, name)
    const result = (outcome: Result['outcome'], summary: string): Result => ({
      profile: profile.name,
      outcome,
      summary,
      notes: [],
    })
    await rollBack(homes, profile)
    if (!hasBundle(profile)) return result('absent', t('The bundle is not installed in {0}.', profile.name))
    const dsh = await prepareDsh(tools, profile, dialog)
    if (!dsh) return result('by-hand', t('Remove dsh-bridle on the Plugins page of DeepSeek Harness Desktop.'))

    dialog.progress(t('Removing the bundle from {0}…', profile.name))
    await undoably(homes, profile, false, async () => {
      // DSH unlists a bundle only after its files are gone, and does not boot in between.
      await setListed(profile, false)
      if (readManifest(profile.folder).dependencies?.[BUNDLE]) await dshPlugin(dsh, profile, ['remove', BUNDLE], signal)
    })
    // The row's `root` stays, so that a later install finds this profile's tasks.
    await editPatch(profile, (patch) => (patch.set(BUNDLE, ['disabled'], undefined), writeFeatures(patch, FEATURES)))
    pruneTarballs(homes)
    const done = `${t('The bundle is removed from {0}.', profile.name)} ${t('Your tasks, settings and sessions are kept.')}`
    return result('uninstalled', `${done} ${t('If DSH is running, restart it.')}`)
  })
}
