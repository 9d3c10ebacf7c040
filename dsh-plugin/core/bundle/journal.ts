// What `dsh plugin` changes in a profile is copied first, so that it can be put back without pnpm, even by a later process.
import { writeFileSync } from 'atomically'
import { existsSync, readFileSync, renameSync } from 'node:fs'
import { cp, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { bridleFolder, ensurePrivateFolder, type Homes } from '../paths/index.ts'
import { editedPatch, editPatch, patchFile, type PatchEditor } from './patch.ts'
import { BUNDLE, packageFolder, readManifest, type Profile } from './profiles.ts'

// package.json comes first: once it is back, the profile loads what it did before.
const FILES = [
  'package.json',
  'pnpm-lock.yaml',
  'pnpm-workspace.yaml',
  'node_modules/.modules.yaml',
  'node_modules/.pnpm/lock.yaml',
  'node_modules/.pnpm-workspace-state-v1.json',
  '.plugin-manager/run.json',
]
const PACKAGE = `node_modules/${BUNDLE}`

export const journalFolder = (homes: Homes, profile: Profile): string => bridleFolder(homes, 'journal', profile.name)
const marker = (homes: Homes, profile: Profile): string => join(journalFolder(homes, profile), 'journal.json')
export const hasJournal = (homes: Homes, profile: Profile): boolean => existsSync(marker(homes, profile))

// Node's cpSync and rmSync are native code that has crashed on Windows paths with Chinese in them.
const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 5 })
const copy = (from: string, to: string): Promise<void> => cp(from, to, { recursive: true, dereference: true })
const switchOff = (patch: PatchEditor): void => patch.set(BUNDLE, ['disabled'], true)

/** With `hold`, the bundle's row is switched off too, so that DSH does not load it before it is proven. */
export async function openJournal(homes: Homes, profile: Profile, hold: boolean): Promise<void> {
  const folder = journalFolder(homes, profile)
  await remove(folder)
  ensurePrivateFolder(folder)
  for (const name of [...FILES, PACKAGE, 'cordis.patch.yml'])
    if (existsSync(join(profile.folder, name))) await copy(join(profile.folder, name), join(folder, name))
  writeFileSync(marker(homes, profile), JSON.stringify({ format: 1, hold }))
  if (hold) await editPatch(profile, switchOff)
}

export async function closeJournal(homes: Homes, profile: Profile): Promise<void> {
  await remove(marker(homes, profile))
  await remove(journalFolder(homes, profile))
}

async function restoreFile(saved: string, file: string): Promise<void> {
  if (existsSync(saved)) writeFileSync(file, readFileSync(saved))
  else await remove(file)
}

/** The copy is made beside its place, so that the profile lacks the package only between two renames. */
async function restorePackage(saved: string, folder: string): Promise<void> {
  const incoming = join(dirname(folder), `.${BUNDLE}-incoming`)
  const outgoing = join(dirname(folder), `.${BUNDLE}-outgoing`)
  for (const leftover of [incoming, outgoing]) await remove(leftover)
  await copy(saved, incoming)
  if (existsSync(folder)) renameSync(folder, outgoing)
  renameSync(incoming, folder)
  await remove(outgoing)
}

async function releaseHold(saved: string, profile: Profile): Promise<void> {
  const file = patchFile(profile.folder)
  const untouched = existsSync(file) && readFileSync(file, 'utf8') === editedPatch(saved, switchOff)
  if (untouched) await restoreFile(saved, file)
  else await editPatch(profile, (patch) => patch.set(BUNDLE, ['disabled'], undefined))
}

function othersChanged(saved: string, profile: Profile): boolean {
  const others = (folder: string) => ({ ...readManifest(folder).dependencies, [BUNDLE]: '' })
  try {
    return !isDeepStrictEqual(others(saved), others(profile.folder))
  } catch {
    return false
  }
}

/** Undoes the open change, if there is one. */
export async function rollBack(homes: Homes, profile: Profile): Promise<void> {
  if (!hasJournal(homes, profile)) return
  const saved = journalFolder(homes, profile)
  // The user has added or removed plugins since we were killed, and the copies would undo that.
  if (othersChanged(saved, profile)) return closeJournal(homes, profile)

  const hadPackage = existsSync(join(saved, PACKAGE))
  if (hadPackage) await restorePackage(join(saved, PACKAGE), packageFolder(profile, BUNDLE))
  for (const name of FILES) await restoreFile(join(saved, name), join(profile.folder, name))
  if (!hadPackage) await remove(packageFolder(profile, BUNDLE))
  if (JSON.parse(readFileSync(marker(homes, profile), 'utf8')).hold) await releaseHold(patchFile(saved), profile)
  await closeJournal(homes, profile)
}
