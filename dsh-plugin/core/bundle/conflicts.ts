// The plugins that we replace. Beside ours they would register the same tools, which can stop DSH booting.
import { join } from 'node:path'
import type { Homes } from '../paths/index.ts'
import type { FeatureName } from '../status/index.ts'
import { effectiveRow, readPatch, type PatchEditor, type PatchRow } from './patch.ts'
import { bundlesOf, packageFolder, readManifest, type Profile } from './profiles.ts'
import { userRows } from './row.ts'

const REPLACED: Record<string, FeatureName[]> = {
  'dsh-context-imports': ['imports'],
  'dsh-task-relay': ['relay'],
  'dsh-everything-search': ['search'],
  'dsh-everything-claude-code': ['guard', 'practice'],
}

export interface Conflict {
  plugin: string
  /** The features of ours that do its job. */
  features: FeatureName[]
  /** Its rows that are switched on. */
  rows: (PatchRow & { id: string })[]
}

/** The name without a fork's scope. */
const baseName = (name = ''): string => name.replace(/^@[^/]+\//, '')

function shippedRows(profile: Profile, name: string): PatchRow[] {
  const folder = packageFolder(profile, name)
  const patches = [readManifest(folder).dsh?.bundle?.patch ?? []].flat()
  return patches.flatMap((file) => readPatch(join(folder, file))).flatMap((row) => row.insert ?? [])
}

export function findConflicts(homes: Homes, profile: Profile, wanted: readonly FeatureName[]): Conflict[] {
  const own = userRows(homes, profile)
  return Object.entries(REPLACED).flatMap(([plugin, features]) => {
    if (!features.some((feature) => wanted.includes(feature))) return []
    const shipped = bundlesOf(profile)
      .filter((name) => baseName(name) === plugin)
      .flatMap((name) => shippedRows(profile, name))
    const byHand = own.flatMap((row) => row.insert ?? []).filter((row) => baseName(row?.name) === plugin)
    const rows = [...shipped, ...byHand]
      .flatMap(({ id }) => (id ? { ...effectiveRow([...shipped, ...own], id), id } : []))
      .filter((row) => row.disabled !== true)
    return rows.length ? { plugin, features, rows } : []
  })
}

export function disableConflicts(patch: PatchEditor, conflicts: Conflict[]): void {
  for (const { id } of conflicts.flatMap(({ rows }) => rows)) patch.set(id, ['disabled'], true)
}
