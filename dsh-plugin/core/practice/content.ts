// The texts that ship in content/. They are read at each use, so an edited body is seen on the next load.
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { bundleRoot } from '../paths/index.ts'
import { decodeText } from '../text/index.ts'
import { readPlainFields, splitFrontMatter, withLineFeeds } from './front-matter.ts'

const KINDS = ['skill', 'prompt', 'persona', 'rule', 'context'] as const
export type SkillKind = (typeof KINDS)[number]

export interface BundledSkill {
  kind: SkillKind
  name: string
  description: string
  /** The description in Chinese, for people. */
  zh: string
  file: string
}

const contentPath = (...parts: string[]): string => join(bundleRoot, 'content', ...parts)
const read = (file: string) => splitFrontMatter(withLineFeeds(decodeText(readFileSync(file))))

export const bundledText = (name: 'kernel' | 'digest' | 'agreement' | 'delegation'): string =>
  read(contentPath(`${name}.md`)).body

/** Rules and contexts have names too common to take for themselves. */
export const skillName = (kind: SkillKind, name: string): string =>
  kind === 'rule' || kind === 'context' ? `${kind}-${name}` : name

/** DSH's subagents take no persona, so a persona is a skill that says how to delegate. */
export const personaText = (name: string, brief: string): string =>
  `${bundledText('delegation').replace('{name}', name)}\n\n${brief}`

export function listBundledSkills(): BundledSkill[] {
  return KINDS.flatMap((kind) =>
    readdirSync(contentPath(`${kind}s`))
      .filter((entry) => entry.endsWith('.md'))
      .map((entry) => {
        const file = contentPath(`${kind}s`, entry)
        const { description = '', zh = description } = readPlainFields(read(file).head)
        return { kind, name: skillName(kind, basename(entry, '.md')), description, zh, file }
      }),
  )
}

export function readSkillBody({ kind, name, file }: BundledSkill): string {
  const { body } = read(file)
  return kind === 'persona' ? personaText(name, body) : body
}
