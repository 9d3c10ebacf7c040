// Who may act on a claimed task, and what the others are told.
import { t, type BridleError } from '../text/index.ts'
import { refused, type TaskRow, type Tx } from './rows.ts'
import type { Caller } from './types.ts'

export const UNCLAIMED = { claimedBy: null, claimedAt: null, lineage: null, leaseEndsAt: null, ticket: null }

export function claimColumns({ caller: { name, agent }, now }: Tx): Partial<TaskRow> {
  return {
    ...UNCLAIMED,
    claimedBy: name,
    claimedAt: now,
    ...(agent && { lineage: JSON.stringify([...agent.ancestors, name]), leaseEndsAt: now + agent.leaseMs }),
  }
}

export const wasOffered = ({ agent }: Caller, row: TaskRow): boolean => !!row.ticket && row.ticket === agent?.ticket

/** The holder, a session above it or one below it. Two subagents of one parent are neither. */
export function actsForHolder(caller: Caller, row: TaskRow): boolean {
  if (!caller.agent) return row.claimedBy === caller.name
  if (row.lineage === null) return wasOffered(caller, row)
  return JSON.parse(row.lineage).includes(caller.name) || caller.agent.ancestors.includes(row.claimedBy!)
}

function describeState({ id, status, claimedBy }: TaskRow): string {
  if (status === 'claimed') return t('Task {0} is already claimed by {1}.', id, claimedBy!)
  if (status === 'done') return t('Task {0} was already finished by {1}.', id, claimedBy ?? '?')
  return status === 'deleted' ? t('Task {0} was deleted.', id) : t('Task {0} is open: nobody holds it.', id)
}

/** The refusal of an action that the task's state does not allow. */
export const wrongState = (row: TaskRow, ...more: string[]): BridleError =>
  refused([describeState(row), ...more].join(' '))
