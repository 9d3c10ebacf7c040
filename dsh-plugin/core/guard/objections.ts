import { loadSettings, type Settings } from '../config/index.ts'
import type { Activity } from './activity.ts'
import { startsWith } from './command-prefix.ts'
import { covers } from './exceptions.ts'
import { quoted, type Finding, type Rule } from './finding.ts'
import { pausedUntil } from './grants.ts'
import { blockDestructiveCommand } from './rules/block-destructive-command.ts'
import { blockDevServer } from './rules/block-dev-server.ts'
import { blockHardcodedSecret } from './rules/block-hardcoded-secret.ts'
import { blockStrayDocs } from './rules/block-stray-docs.ts'
import { confirmGitPush } from './rules/confirm-git-push.ts'
import { protectBridle } from './rules/protect-bridle.ts'
import { requireGitMv } from './rules/require-git-mv.ts'

export type RuleName = keyof Settings['guard']['rules']

/** Of two equally strict objections, the earlier rule's is the one reported. */
const RULES: [RuleName, Rule][] = [
  ['block-destructive-command', blockDestructiveCommand],
  ['block-hardcoded-secret', blockHardcodedSecret],
  ['protect-bridle', protectBridle],
  ['block-dev-server', blockDevServer],
  ['block-stray-docs', blockStrayDocs],
  ['require-git-mv', requireGitMv],
  ['confirm-git-push', confirmGitPush],
]

/** Stands for a rule when the guard could not tell. It has no setting: such a call is always asked about. */
export const UNREADABLE = 'unreadable-call'

export const unreadableReason = (why: string): string =>
  `Bridle could not check this call: ${why}. Split it into smaller, plainer calls.`

/** A finding, weighed by the settings. */
export interface Objection extends Finding {
  rule: string
  decision: 'ask' | 'deny'
  /** The script file that it comes from. */
  script?: string
}

/** What the rules have against a call, strictest first. It starts no program. */
export function raiseObjections(activity: Activity): Objection[] {
  const { zone, commands, gaps } = activity
  const settings = loadSettings(zone.homes, zone.disk.isLocal ? zone.project : undefined).settings.guard
  const objections: Objection[] = []
  function raise(rule: string, mode: 'ask' | 'deny', finding: Finding): void {
    if (!settings.exceptions.some((exception) => exception.rule === rule && covers(zone, exception, finding)))
      objections.push({ ...finding, rule, decision: finding.doubtful ? 'ask' : mode, script: finding.command?.script })
  }

  for (const [name, rule] of RULES) {
    const mode = settings.rules[name]
    if (mode !== 'off') for (const finding of rule(activity, settings)) raise(name, mode, finding)
  }
  for (const { name, prefix, mode, reason = 'Leave it to the user, or find another way.' } of settings.commands)
    for (const command of commands.filter((command) => startsWith(command, prefix)))
      raise(name, mode, {
        command,
        reason: `${quoted(command.source)} falls under the rule for ${quoted(prefix)}. ${reason}`,
      })
  for (const { why, script } of gaps)
    objections.push({ rule: UNREADABLE, decision: 'ask', reason: unreadableReason(why), script })

  if (!objections.length) return objections
  const paused = [...new Set(objections.map(({ rule }) => rule))].filter((rule) => pausedUntil(zone.homes, rule))
  return objections
    .filter(({ rule }) => !paused.includes(rule))
    .sort((a, b) => Number(b.decision === 'deny') - Number(a.decision === 'deny'))
}
