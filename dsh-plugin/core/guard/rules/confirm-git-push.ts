import { gitCommands, quoted, type Rule } from '../finding.ts'
import { readPush } from './destructive-git.ts'

/** Asks before commits leave the machine. A dry run passes. */
export const confirmGitPush: Rule = (activity) =>
  gitCommands(activity)
    .filter((git) =>
      git.verb === 'push' ? !readPush(git).has('n', 'dry-run') : git.verb === 'subtree' && git.args.includes('push'),
    )
    .map(({ command }) => ({
      command,
      reason: `${quoted(command.source)} publishes commits, which needs the user's approval. Without it, leave them committed and say that they are ready to push.`,
    }))
