import { checkRelay, openRelay } from '../../../dsh-plugin/core/relay/index.ts'

const carries = (entry, task, { action, text }) =>
  ({ created: task.title, finished: entry.result, edited: entry.after?.description, claimed: text, released: text })[
    action
  ] === text

/** Whether the history shows one holder at a time, and ends in the state that the task is in. */
function hasOneHolder({ task, history }) {
  let status = 'open'
  let holder = null
  for (const { action, by } of history) {
    const next = { claimed: 'claimed', released: 'open', finished: 'done' }[action]
    if (!next) continue
    if (status === 'done' || (holder && (action === 'claimed' || by !== holder))) return false
    ;[status, holder] = [next, next === 'open' ? null : by]
  }
  return task.status === status && task.claimedBy === holder
}

/** Compares a queue with what its writers were told. Each list is empty when all is well. */
export async function audit(home, answers) {
  const relay = openRelay({ home, dshHome: home })
  const desk = relay.as({ name: 'auditor', project: null })
  const everything = { scope: 'all', limit: 1e9 }
  const { tasks, total } = await desk.list(everything)
  const stored = new Map()
  for (const { id } of tasks) stored.set(id, await desk.details(id))
  const { handoffs } = await desk.readHandoffs(everything)
  relay.close()

  const matched = new Set()
  function isStored(answer) {
    if (answer.action === 'handoff')
      return handoffs.some(
        ({ sessionId, summary }) => sessionId === answer.name && summary.split(' ')[1] >= answer.count,
      )
    const { task, history = [] } = stored.get(answer.id) ?? {}
    const entry = history.find(
      (each) =>
        !matched.has(each) && each.action === answer.action && each.by === answer.name && carries(each, task, answer),
    )
    return entry && matched.add(entry)
  }
  const writes = answers.filter(({ action }) => !['listed', 'refused', 'busy'].includes(action))
  return {
    writes: writes.length,
    lost: writes.filter((answer) => !isStored(answer)),
    twoHolders: [...stored.values()].filter((details) => !hasOneHolder(details)),
    damage: [...(await checkRelay(relay.root)).problems, ...(total === tasks.length ? [] : ['The counts are wrong.'])],
  }
}
