// Where Claude Code keeps the parts of a plugin: the usual folders, and those that plugin.json adds.
import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { BridleError, errorMessage, t } from '../../text/index.ts'
import type { SkillKind } from '../content.ts'
import type { PluginFolder } from './plugin-folder.ts'

export type Manifest = Record<string, unknown>

export interface Part {
  kind: SkillKind
  file: string
  /** The name that its place gives it. */
  name: string
  /** A skill's other files. */
  resources: string[]
}

const FLAT_FOLDERS = { commands: 'prompt', agents: 'persona', rules: 'rule', contexts: 'context' } as const
const isSkillFile = (file: string): boolean => basename(file).toLowerCase() === 'skill.md'

export function readManifest(folder: PluginFolder): Manifest {
  const file = join(folder.root, '.claude-plugin', 'plugin.json')
  const text = existsSync(file) ? folder.readText(file) : undefined
  try {
    return { ...JSON.parse(text ?? '{}') }
  } catch (error) {
    throw new BridleError('bad-manifest', t('{0} is not valid JSON: {1}', file, errorMessage(error)))
  }
}

function placesOf(key: string, { root }: PluginFolder, manifest: Manifest): string[] {
  const usual = readdirSync(root).filter((name) => name.toLowerCase() === key)
  const added = [manifest[key]].flat().filter((path) => typeof path === 'string')
  return [...usual, ...added].map((path) => resolve(root, path))
}

/** A skill is the topmost folder that holds a SKILL.md, with everything below it. */
function skillsAmong(files: string[]): Part[] {
  const skills = new Map<string, Part>()
  const owner = (path: string): Part | undefined =>
    skills.get(path) ?? (dirname(path) === path ? undefined : owner(dirname(path)))
  for (const file of files.filter(isSkillFile).sort((a, b) => a.split(sep).length - b.split(sep).length))
    if (!owner(file)) skills.set(dirname(file), { kind: 'skill', file, name: basename(dirname(file)), resources: [] })
  for (const file of files) if (owner(file)?.file !== file) owner(file)?.resources.push(file)
  return [...skills.values()]
}

function markdownIn(place: string, files: string[], kind: SkillKind): Part[] {
  return files
    .filter((file) => /\.md$/i.test(file) && !/^readme\b/i.test(basename(file)))
    .map((file) => ({ kind, file, name: (relative(place, file) || basename(file)).slice(0, -3), resources: [] }))
}

export function findParts(folder: PluginFolder, manifest: Manifest): Part[] {
  const skills = placesOf('skills', folder, manifest).flatMap((place) => {
    const files = folder.files(place)
    const inFolders = skillsAmong(files)
    const loose = files.filter(
      (file) => dirname(file) === place && !inFolders.some((one) => dirname(one.file) === place),
    )
    return [...inFolders, ...markdownIn(place, loose, 'skill')]
  })
  const others = Object.entries(FLAT_FOLDERS).flatMap(([key, kind]) =>
    placesOf(key, folder, manifest).flatMap((place) => markdownIn(place, folder.files(place), kind)),
  )
  // plugin.json often names a usual place again.
  const parts = [...skills, ...others]
  const unique = [...new Map(parts.toReversed().map((part) => [part.file, part])).values()].reverse()
  const isOneSkill = !unique.length && readdirSync(folder.root).some(isSkillFile)
  return isOneSkill ? skillsAmong(folder.files(folder.root)) : unique
}

/** Lists the parts that are programs or Claude Code's own, and so stay behind. */
export function noteUnportable(folder: PluginFolder, manifest: Manifest): void {
  const kinds: [key: string, usualPlace: string, reason: string][] = [
    ['hooks', 'hooks', t('Hooks run programs, so they are not imported.')],
    ['mcpServers', '.mcp.json', t('MCP servers run programs, so they are not imported.')],
    ['mcpServers', 'mcp-configs', t('MCP servers run programs, so they are not imported.')],
    ['lspServers', '.lsp.json', t('Language servers run programs, so they are not imported.')],
    ['outputStyles', 'output-styles', t('DSH has no output styles.')],
    ['settings', 'settings.json', t("Claude Code's settings do not apply to DSH.")],
  ]
  for (const [key, usualPlace, reason] of kinds) {
    if (existsSync(join(folder.root, usualPlace))) folder.leaveOut(join(folder.root, usualPlace), reason)
    if (Object.keys(manifest[key] ?? {}).length)
      folder.leaveOut(join(folder.root, '.claude-plugin', 'plugin.json'), reason)
  }
}
