// The bundle's entry. It imports features lazily, since a failed static import would stop DSH booting.
import { bundleVersion, findHomes } from '../core/paths/index.ts'
import { writeStatus, type FeatureName, type Status } from '../core/status/index.ts'
import { errorMessage } from '../core/text/index.ts'
import { profileName } from './compat.ts'
import type { ToolsContext } from './dsh-api.ts'
import { createFeature, type Feature, type RowConfig } from './feature.ts'

export const name = 'dsh-bridle'
export const inject = ['tools']

// A later feature's messages come later in a step, and imports must be last.
const MODULES: [FeatureName, () => Promise<{ start(feature: Feature): unknown }>][] = [
  ['guard', () => import('./guard.ts')],
  ['relay', () => import('./relay.ts')],
  ['search', () => import('./search.ts')],
  ['imports', () => import('./imports.ts')],
]

export async function apply(ctx: ToolsContext, row: RowConfig = {}): Promise<void> {
  const homes = findHomes()
  const status: Status = {
    profile: profileName(ctx),
    pid: process.pid,
    startedAt: Date.now(),
    bundleVersion: bundleVersion(),
    nodeVersion: process.versions.node,
    relayRoot: row.root,
    features: {},
  }
  function publish(): void {
    try {
      writeStatus(homes, status)
    } catch {
      // There is nowhere left to report to, and the host must go on.
    }
  }

  for (const [feature, load] of MODULES) {
    const fail = (error: unknown): void => {
      status.features[feature] = { state: 'failed', error: errorMessage(error) }
      publish()
    }
    const off = row.features?.[feature] === false
    status.features[feature] = { state: off ? 'off' : 'active' }
    if (!off)
      await load()
        .then((module) => module.start(createFeature(feature, { ctx, homes, row, fail })))
        .catch(fail)
  }
  publish()
}
