import { fileURLToPath } from 'node:url'
import { presetFolder, presetRow, syncPreset, type PresetPlace } from '../../core/practice/index.ts'
import { CHECK_VARIABLE } from '../../core/status/index.ts'
import { presetsAreRows, profileName, readPreset, type AgentPresets } from '../compat.ts'
import type { Feature } from '../feature.ts'
import { practiceSettings, withServices } from './support.ts'

function profilePatch({ ctx, homes }: Feature): PresetPlace {
  return {
    file: fileURLToPath(new URL('cordis.patch.yml', ctx.baseUrl)),
    async write(composition, stamp) {
      const { editProfilePatch } = await import('../../core/bundle/index.ts')
      await editProfilePatch(homes, profileName(ctx), (patch) => patch.insert(presetRow(composition, stamp)))
    },
  }
}

export function startPreset(feature: Feature): void {
  type Services = { agentPresets: AgentPresets; loader: { await(): Promise<void> } }
  withServices<Services>(feature, ['agentPresets', 'loader'], ({ agentPresets, loader }) => {
    // A boot that only checks the profile must leave it as it was.
    if (!practiceSettings(feature).preset || process.env[CHECK_VARIABLE]) return
    const place = presetsAreRows(agentPresets) ? profilePatch(feature) : presetFolder(feature.homes)
    // `standard` is there once DSH has loaded everything, us included, so our start must not wait for it.
    loader
      .await()
      .then(() => syncPreset(place, (id) => readPreset(agentPresets, id)))
      .catch(feature.fail)
  })
}
