// A cordis.patch.yml is a list of rows. `{insert: [...]}` adds plugins; `{id, ...}` replaces members of an earlier one.
import { writeFile } from 'atomically'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isMap, isSeq, parseDocument, YAMLSeq, type Document, type ScalarTag, type YAMLMap } from 'yaml'
import type { Homes } from '../paths/index.ts'
import { BridleError, decodeText, errorMessage, t } from '../text/index.ts'
import { withLock } from './lock.ts'
import { createEditor, type PatchEditor, type PatchRow } from './patch-editor.ts'
import { findProfile, type Profile } from './profiles.ts'

export type { PatchEditor, PatchRow }

/** A `!!js` value, which only DSH can evaluate. */
export class Expression {
  readonly source: string

  constructor(source: string) {
    this.source = source
  }

  toString(): string {
    return this.source
  }
}

const JS_TAG: ScalarTag = {
  tag: 'tag:yaml.org,2002:js',
  identify: (value) => value instanceof Expression,
  resolve: (source) => new Expression(source),
}

/** DSH 0.1 misses a change that comes close behind another. */
const QUIET_MS = 200

export const patchFile = (folder: string): string => join(folder, 'cordis.patch.yml')

function parsePatch(file: string): { document: Document; rows: YAMLSeq<YAMLMap>; text: string } {
  const refusal = (why: string) => new BridleError('bad-patch', t('{0} cannot be read: {1}', file, why))
  let text: string
  try {
    text = existsSync(file) ? decodeText(readFileSync(file)) : ''
  } catch (error) {
    throw refusal(errorMessage(error))
  }
  const document: Document = parseDocument(text.replaceAll('\r\n', '\n'), { customTags: [JS_TAG] })
  if (document.errors[0]) throw refusal(document.errors[0].message.replace(/:\n[^]*/, ''))
  const rows = (document.contents ??= new YAMLSeq())
  if (!isSeq(rows) || !rows.items.every(isMap)) throw refusal(t('It must be a list of rows.'))
  return { document, rows: rows as YAMLSeq<YAMLMap>, text }
}

export const readPatch = (file: string): PatchRow[] => parsePatch(file).document.toJS()

export const readProfilePatch = (homes: Homes, profile: string): PatchRow[] =>
  readPatch(patchFile(findProfile(homes, profile).folder))

/** What the rows of one id add up to. DSH replaces whole members, so the last `config` wins entirely. */
export const effectiveRow = (rows: PatchRow[], id: string): PatchRow =>
  Object.assign({}, ...rows.flatMap((row) => row.insert ?? row).filter((row) => row?.id === id))

/** The text of a patch file after `edit`; undefined when the edit changes nothing. */
export function editedPatch(file: string, edit: (patch: PatchEditor) => void): string | undefined {
  const { document, rows, text } = parsePatch(file)
  const print = (): string => document.toString({ lineWidth: 0 })
  const before = print()
  edit(createEditor(document, rows))
  const after = print()
  if (after === before) return undefined
  return text.includes('\r\n') ? after.replaceAll('\n', '\r\n') : after
}

export async function editPatch(profile: Profile, edit: (patch: PatchEditor) => void): Promise<void> {
  if (!profile.exists) throw new BridleError('no-profile', t('DSH has not created the profile {0} yet.', profile.name))
  const file = patchFile(profile.folder)
  // DSH takes `<file>.lock` for itself, in another form.
  await withLock(`${file}.bridle`, async () => {
    const age = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)
    if (age < QUIET_MS) await sleep(Math.min(QUIET_MS, QUIET_MS - age))
    const text = editedPatch(file, edit)
    if (text !== undefined) await writeFile(file, text)
  })
}

/** Changes a profile's cordis.patch.yml in one write, keeping comments and other rows. A running DSH follows it live. */
export const editProfilePatch = async (
  homes: Homes,
  profile: string,
  edit: (patch: PatchEditor) => void,
): Promise<void> => editPatch(findProfile(homes, profile), edit)
