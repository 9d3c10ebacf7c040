import type { Rule } from '../finding.ts'
import { destructiveGit } from './destructive-git.ts'
import { recursiveDeletes } from './recursive-delete.ts'

/** Stops what destroys work, through git or by deleting folders. */
export const blockDestructiveCommand: Rule = (activity) => [...destructiveGit(activity), ...recursiveDeletes(activity)]
