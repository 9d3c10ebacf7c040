// What a plugin becomes: one named skill folder for each of its parts.
import { dirname, join, relative, sep } from 'node:path'
import type { Platform } from '../../paths/index.ts'
import { t } from '../../text/index.ts'
import { checksum } from '../checksum.ts'
import { skillName, type SkillKind } from '../content.ts'
import { adaptMarkdown, convertToSkill, parseSource, textField } from './convert.ts'
import type { Part } from './discover.ts'
import type { PluginFolder } from './plugin-folder.ts'

/** In DSH's web UI these commands answer to `/name` before any skill. */
const DSH_COMMANDS = ['compact', 'export', 'feedback', 'goal', 'permission', 'plan']

export interface SkillFile {
  /** From the skills folder, with forward slashes. */
  path: string
  content: Uint8Array
  executable: boolean
}

export interface AdaptedSkill {
  kind: SkillKind
  name: string
  from: string
  /** What its line in DSH's skill catalog adds to every model request. */
  catalogBytes: number
  /** SKILL.md comes first. */
  files: SkillFile[]
}

/** DSH takes only kebab-case ASCII names, and Windows no folder called `con` or `aux`. */
export function slug(name: string): string {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  const words = plain.slice(0, 64).match(/[a-z0-9]+/g) ?? []
  const kept = words.join('-')
  const losesMeaning = !kept || /[^\P{L}a-z]/u.test(plain) || /^(con|prn|aux|nul|(com|lpt)\d)$/.test(kept)
  return losesMeaning ? [kept || 'x', checksum(name).slice(0, 6)].join('-') : kept
}

interface Target {
  plugin: string
  skillsFolder: string
  platform: Platform
  /** The skills that other imported plugins hold. */
  namesInUse: Set<string>
}

export function adaptParts(folder: PluginFolder, parts: Part[], target: Target): AdaptedSkill[] {
  const { plugin, skillsFolder, platform, namesInUse } = target
  const taken = new Set<string>()
  function freeName(kind: SkillKind, wanted: string): string {
    const base = DSH_COMMANDS.includes(wanted) || namesInUse.has(wanted) ? `${plugin}-${wanted}` : wanted
    let name = base
    for (let count = 1; taken.has(name); count++) name = `${base}-${kind}${count > 1 ? `-${count}` : ''}`
    taken.add(name)
    return name
  }

  return parts.flatMap(({ kind, file, name: placeName, resources }) => {
    const text = folder.readText(file)
    if (text === undefined) return []
    const source = parseSource(text)
    if (!source.body) return folder.leaveOut(file, t('It has no text.')) ?? []
    if (source.fields.hooks) folder.leaveOut(file, t('Hooks run programs, so they are not imported.'))
    if (source.fields.mcpServers) folder.leaveOut(file, t('MCP servers run programs, so they are not imported.'))

    const declared = kind === 'skill' || kind === 'persona' ? textField(source.fields.name) : ''
    const usable = /^[ -~]+$/.test(declared) ? declared : placeName.replaceAll(sep, '/')
    const name = freeName(kind, skillName(kind, slug(usable)))
    const destination = { platform, pluginRoot: folder.root, skillFolder: join(skillsFolder, name) }
    const { skill, catalogBytes } = convertToSkill(kind, name, source, destination)

    const others = resources.flatMap((resource) => {
      const path = `${name}/${relative(dirname(file), resource).replaceAll(sep, '/')}`
      if (!/\.md$/i.test(resource)) {
        const found = folder.read(resource)
        return found ? [{ path, content: found.bytes, executable: found.executable }] : []
      }
      const markdown = folder.readText(resource)
      return markdown === undefined
        ? []
        : [{ path, content: Buffer.from(adaptMarkdown(markdown, destination)), executable: false }]
    })
    const files = [{ path: `${name}/SKILL.md`, content: Buffer.from(skill), executable: false }, ...others]
    return [{ kind, name, from: folder.shown(file), catalogBytes, files }]
  })
}
