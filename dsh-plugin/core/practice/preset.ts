// The preset is the host's `standard` with the working agreement added to its persona. It is saved among DSH's
// own files and never names the bundle, because its sessions cannot resume once it is gone.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isMap, isSeq, parseDocument, Scalar, stringify, visit, type Document, type YAMLMap } from 'yaml'
import { ensurePrivateFolder, type Homes } from '../paths/index.ts'
import { checksum } from './checksum.ts'
import { bundledText } from './content.ts'

const STAMP = 'bridle-preset-v1'
const ID = 'bridle'
const LISTING = {
  name: 'Bridle',
  description:
    '标准模式，加上测试先行、先验证后汇报的工作约定。Standard, plus a test-first, proof-first working agreement.',
  order: 100,
}

/** Where one line of DSH keeps presets. */
export interface PresetPlace {
  /** The file that holds the stamp. */
  file: string
  write(composition: Document, stamp: string): Promise<void>
}

const fingerprint = (composition: Document): string => checksum(JSON.stringify(composition.toJS()))

function derivePreset(standard: string, agreement: string): Document {
  const composition: Document = parseDocument(standard)
  const rows = isSeq(composition.contents) ? composition.contents.items : []
  const persona = rows.find((row): row is YAMLMap => isMap(row) && row.get('name') === '@deepseek-ai/dsh-persona')
  const key = ['prefix', 'text'].find((name) => persona?.hasIn(['config', name]))
  if (!persona || !key) throw new Error("DSH's standard preset has no persona to add the working agreement to.")
  persona.setIn(['config', key], new Scalar(`${String(persona.getIn(['config', key]))}\n\n${agreement}`))
  // The comments describe `standard`.
  composition.commentBefore = null
  visit(composition, { Node: (_key, node) => void (node.commentBefore = null) })
  return composition
}

/** Saves the preset, and again when `standard` changes. One that the user made, edited or disabled is left alone. */
export async function syncPreset(place: PresetPlace, read: (id: string) => Promise<string | undefined>): Promise<void> {
  const standard = await read('standard')
  if (standard === undefined) return
  const agreement = bundledText('agreement')
  const source = checksum(standard + agreement)
  const saved = existsSync(place.file) ? readFileSync(place.file, 'utf8') : ''
  if (saved.includes(source)) return

  const current = await read(ID)
  if (current === undefined ? saved.includes(STAMP) : !saved.includes(fingerprint(parseDocument(current)))) return
  const composition = derivePreset(standard, agreement)
  await place.write(composition, `${STAMP} ${source} ${fingerprint(composition)}`)
}

/** DSH 0.1 finds presets in folders of its home. */
export function presetFolder(homes: Homes): PresetPlace {
  const folder = join(homes.dshHome, '.agent-presets', ID)
  const file = join(folder, 'agent.cordis.yml')
  return {
    file,
    async write(composition, stamp) {
      const { writeFile } = await import('atomically')
      const listing = join(ensurePrivateFolder(folder), 'preset.yml')
      await writeFile(file, `# ${stamp}\n${composition.toString({ lineWidth: 0 })}`)
      if (!existsSync(listing)) await writeFile(listing, stringify(LISTING))
    },
  }
}

/** DSH 0.2 declares presets as rows of a profile. */
export function presetRow(composition: Document, stamp: string): { id: string; name: string; [key: string]: unknown } {
  // DSH 0.1 lacks the row's plugin and would not boot; it also lacks this service.
  const disabled = Object.assign(new Scalar("!ctx.get('profileContext')"), { tag: 'tag:yaml.org,2002:js' })
  const config = { id: ID, ...LISTING, stamp, plugins: composition.contents }
  return { id: `preset-${ID}`, name: '@deepseek-ai/dsh-agent-preset', disabled, config }
}
