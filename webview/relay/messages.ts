// What the extension and the details page say to each other.
import type { Handoff, TaskDetails, TaskFields } from '../../dsh-plugin/core/relay/index.ts'

/** The `bridle.relay` commands that the page's buttons run. */
export type CommandName =
  | 'open'
  | 'edit'
  | 'claim'
  | 'finish'
  | 'release'
  | 'forceRelease'
  | 'reopen'
  | 'delete'
  | 'restore'
  | 'runInDsh'
  | 'setPriority'
  | 'setDependencies'
  | 'assignProject'
  | 'openHookLog'
  | 'openSource'

export type Content = { details: TaskDetails } | { handoff: Handoff } | { problem: string }

/** `edit` is the id of the task whose form opens or closes. */
export type ToPage = { content: Content } | { edit: string; open: boolean; problem?: string }

export type FromPage =
  | { type: 'ready' }
  | { type: 'command'; name: CommandName; taskId: string }
  | { type: 'save'; taskId: string; fields: Partial<TaskFields> }
