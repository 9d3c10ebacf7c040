import type { Settings } from '../config/index.ts'
import { maskSecrets } from '../secrets/index.ts'
import { readGitCommand, shown, type Command, type GitCommand } from '../shell/index.ts'
import type { Activity } from './activity.ts'

/** Something that a rule objects to. */
export interface Finding {
  /**
   * For the model: what is wrong and what to do instead. A function means that only git can tell whether
   * anything is; it is called when the verdict depends on it, and gives undefined for no.
   */
  reason: string | (() => Promise<string | undefined>)
  /** It may well be meant, so it is asked about even when the rule denies. */
  doubtful?: boolean
  command?: Command
  /** The file or folder at stake. */
  path?: string
}

export type Rule = (activity: Activity, settings: Settings['guard']) => Finding[]

const MAX_QUOTED = 160

/** Masked before it is cut, since half a key would no longer be recognised. */
export function quoted(text: string): string {
  const line = maskSecrets(shown(text.slice(0, 20_000))).replace(/\s+/g, ' ')
  return `\`${line.length > MAX_QUOTED ? `${line.slice(0, MAX_QUOTED)}…` : line}\``
}

export const listed = (names: string[]): string =>
  names.slice(0, 3).map(quoted).join(', ') + (names.length > 3 ? ` and ${names.length - 3} more` : '')

export const gitCommands = ({ commands, zone }: Activity): (GitCommand & { command: Command })[] =>
  commands
    .filter(({ program }) => program === 'git')
    .flatMap((command) => {
      const git = readGitCommand(command, zone.disk.platform)
      return git ? [{ ...git, command }] : []
    })
