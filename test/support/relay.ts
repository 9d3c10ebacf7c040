// Callers and old queues for the relay's tests and benchmarks.
export const MINUTE = 60_000
export const SHOP = '/code/shop'

export const asAgent = (name, { ancestors = [], project = SHOP, ticket, leaseMs = 30 * MINUTE } = {}) => ({
  name,
  project,
  agent: { ancestors, leaseMs, ticket },
})

export const titles = ({ tasks }) => tasks.map(({ title }) => title)

export const oldTask = (number, fields = {}) => ({
  title: `Old task ${number}`,
  description: '',
  priority: 'normal',
  status: 'open',
  sourceSession: 'session-old',
  claimedBy: null,
  claimedAt: null,
  doneAt: null,
  result: null,
  tags: [],
  id: `T${1_790_000_000_000 + number}-${number}`,
  createdAt: new Date(1_790_000_000_000 + number).toISOString(),
  ...fields,
})

/** A queue.json as dsh-task-relay writes it, from tasks given oldest first. */
export const oldQueue = (tasks, handoffs = []) => ({
  tasks: Object.fromEntries(tasks.map((task) => [task.id, task])),
  orderedIds: tasks.map(({ id }) => id).reverse(),
  handoffs: Object.fromEntries(handoffs.map((handoff) => [handoff.sessionId, handoff])),
  counter: tasks.length,
})

/** A queue that has been in use: half done, some claims abandoned, and text of a usual length. */
export function usedQueue(size) {
  const at = new Date(1_790_000_000_000).toISOString()
  const claim = { claimedBy: 'session-old', claimedAt: at }
  const states = [{ ...claim, status: 'claimed' }, ...Array(9).fill({})]
  states.push(...Array(10).fill({ ...claim, status: 'done', doneAt: at, result: 'Fixed, and covered by a test.' }))
  return oldQueue(
    Array.from({ length: size }, (_, index) =>
      oldTask(index + 1, {
        description: `Step ${index} of the migration. 请先阅读相关文档，再修改代码。 `.repeat(index % 5),
        priority: ['low', 'normal', 'normal', 'high', 'normal', 'urgent', 'normal'][index % 7],
        tags: [`area-${index % 23}`],
        ...states[index % states.length],
      }),
    ),
  )
}
