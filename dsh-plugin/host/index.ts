// The bundle's entry. Nothing here may throw, and features are imported lazily: either failure would stop DSH booting.
import { findHomes, type Homes } from '../core/paths/index.ts'
import type { FeatureName } from '../core/status/index.ts'
import { checkHostApis } from './api-check.ts'
import { profileName } from './compat.ts'
import type { ToolsContext } from './dsh-api.ts'
import { createFeature, type Feature, type RowConfig } from './feature.ts'
import { createReporter, type Reporter } from './reporter.ts'
import { catchStrays } from './strays.ts'

export const name = 'dsh-bridle'
export const inject = ['tools']

// A later feature's messages come later in a step, and imports must be last.
const MODULES: [FeatureName, () => Promise<{ start(feature: Feature): unknown }>][] = [
  ['guard', () => import('./guard/index.ts')],
  ['cards', () => import('./cards.ts')],
  ['relay', () => import('./relay/index.ts')],
  ['search', () => import('./search.ts')],
  ['practice', () => import('./practice/index.ts')],
  ['imports', () => import('./imports.ts')],
]

/** DSH waits for us, so a feature that hangs must not hold up its start. */
const START_SECONDS = 15

function inTime(work: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const deadline = setTimeout(
      () => reject(new Error(`It did not start within ${START_SECONDS} s.`)),
      START_SECONDS * 1000,
    )
    void work.then(resolve, reject).finally(() => clearTimeout(deadline))
  })
}

async function startFeatures(ctx: ToolsContext, homes: Homes, row: RowConfig, reporter: Reporter): Promise<void> {
  for (const [feature, load] of MODULES) {
    const off = row.features?.[feature] === false
    reporter.status.features[feature] = { state: off ? 'off' : 'active' }
    if (off) continue
    const fail = (error: unknown): void => reporter.fail(error, feature)
    await inTime(load().then((module) => module.start(createFeature(feature, { ctx, homes, row, fail })))).catch(fail)
  }
}

export async function apply(ctx: ToolsContext, config?: RowConfig | null): Promise<void> {
  let reporter: Reporter | undefined
  try {
    const homes = findHomes()
    const row = config ?? {}
    reporter = createReporter(homes, profileName(ctx), typeof row.root === 'string' ? row.root : undefined)
    const { close, fail } = reporter
    catchStrays(fail)
    ctx.effect(() => close)
    await startFeatures(ctx, homes, row, reporter)
    checkHostApis(ctx, reporter)
  } catch (error) {
    reporter?.fail(error)
  }
  reporter?.open()
}
