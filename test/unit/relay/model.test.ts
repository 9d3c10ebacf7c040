// The state machine, said again in the plainest way, and compared with the store after every random step.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { asAgent, MINUTE } from '../../support/relay.ts'
import { freshQueue } from './queue.ts'

const PRIORITIES = ['urgent', 'high', 'normal', 'low']
const ANCESTORS = { parent: [], one: ['parent'], two: ['parent'], grandchild: ['parent', 'one'], stranger: [] }
const LEASE = 30 * MINUTE

const related = (a, b) => a === b || !!ANCESTORS[a]?.includes(b) || !!ANCESTORS[b]?.includes(a)
const holds = (who, task) => task.status === 'claimed' && related(who, task.holder)
const isStale = (task, now) => task.status === 'claimed' && task.holder !== 'user' && now - task.activeAt >= LEASE
const isBlocked = (task) => task.needs.some(({ finished }) => !finished)
const claimable = (task, now) => !isBlocked(task) && (task.status === 'open' || isStale(task, now))
const wasOusted = (who, task) =>
  task.turns.find((turn) => turn.who === who || ANCESTORS[who]?.includes(turn.who))?.ousted
const reaches = (from, to) => from === to || from.needs.some((next) => reaches(next, to))

function take({ who, now }, task) {
  task.turns.unshift({ who })
  return Object.assign(task, { status: 'claimed', holder: who, activeAt: now })
}
const free = (task, status) => Object.assign(task, { status, holder: null })

/** Each gives the call to make, and changes the model and returns the task, or returns nothing for a refusal. */
const STEPS = {
  claim: [(desk, { id }) => desk.claim(id), (task, step) => claimable(task, step.now) && take(step, task)],
  claimNext: [
    (desk) => desk.claim(),
    (_, step) => {
      const [best] = step.tasks.filter((task) => claimable(task, step.now)).sort((a, b) => a.rank - b.rank)
      return best && take(step, best)
    },
  ],
  finish: [
    (desk, { id }) => desk.finish(id, 'result'),
    (task, { who }) =>
      (holds(who, task) || (task.status === 'open' && !wasOusted(who, task))) &&
      Object.assign(task, { status: 'done', finished: true, holder: task.holder ?? who }),
  ],
  cancel: [
    (desk, { id }) => desk.cancel(id),
    (task, { who }) => (task.status === 'open' ? free(task, 'deleted') : holds(who, task) && free(task, 'open')),
  ],
  forceRelease: [
    (desk, { id, holder }) => desk.release(id, holder),
    (task, { who }) => {
      if (holds(who, task)) return free(task, 'open')
      return who === 'user' && task.status === 'claimed' && (task.turns[0].ousted = true) && free(task, 'open')
    },
  ],
  delete: [
    (desk, { id }) => desk.delete(id),
    (task, { who }) =>
      task.status === 'done'
        ? Object.assign(task, { status: 'deleted' })
        : (task.status === 'open' || holds(who, task)) && free(task, 'deleted'),
  ],
  restore: [
    (desk, { id }) => desk.restore(id),
    (task) => task.status === 'deleted' && Object.assign(task, { status: task.finished ? 'done' : 'open' }),
  ],
  reopen: [
    (desk, { id }) => desk.reopen(id),
    (task) => task.status === 'done' && Object.assign(free(task, 'open'), { finished: false }),
  ],
  depend: [
    (desk, { id }, { other }) => desk.edit(id, { dependsOn: [other.id] }),
    (task, { other }) =>
      task.status !== 'deleted' &&
      (task.needs.includes(other) || (other.status !== 'deleted' && !reaches(other, task))) &&
      Object.assign(task, { needs: [other] }),
  ],
}

const step = fc.record({
  kind: fc.constantFrom(...Object.keys(STEPS), 'claim', 'claim', 'finish', 'push', 'renew'),
  who: fc.constantFrom('user', 'user', ...Object.keys(ANCESTORS)),
  target: fc.nat(11),
  second: fc.nat(11),
  wait: fc.constantFrom(0, 0, 1, 15 * MINUTE, LEASE),
})

test('the store follows the model through any sequence of operations', async () => {
  const { relay, clock } = freshQueue()
  let runs = 0
  const property = fc.asyncProperty(fc.array(step, { maxLength: 40, size: 'max' }), async (steps) => {
    const project = `/project/${runs++}`
    const deskOf = (who) =>
      relay.as(who === 'user' ? { name: who, project } : asAgent(who, { project, ancestors: ANCESTORS[who] }))
    const tasks = []
    for (const { kind, who, target, second, wait } of steps) {
      const now = (clock.now += wait)
      const desk = deskOf(who)
      if (kind === 'push' || tasks.length < 2) {
        const { id } = await desk.push({ title: 'task', priority: PRIORITIES[second % 4] })
        tasks.push({ id, rank: second % 4, status: 'open', holder: null, needs: [], turns: [] })
      } else if (kind === 'renew') {
        await desk.renew()
        for (const task of tasks) if (holds(who, task)) task.activeAt = now
      } else {
        const [act, predict] = STEPS[kind]
        const task = tasks[target % tasks.length]
        const context = { who, now, tasks, other: tasks[second % tasks.length] }
        const outcome = await act(desk, task, context).catch((error) => error)
        const expected = predict(task, context)
        if (expected) expect(outcome.id).toBe(expected.id)
        else expect(outcome.code).toMatch(/refused|invalid|nothing-ready/)
      }

      const living = tasks.filter(({ status }) => status !== 'deleted').reverse()
      const { tasks: listed, total } = await desk.list({ limit: 100 })
      expect(
        listed.map((task) => [task.id, task.status, task.claimedBy, task.stale, task.waitingFor.length > 0]),
      ).toEqual(living.map((task) => [task.id, task.status, task.holder, isStale(task, now), isBlocked(task)]))
      expect([total, await desk.countReady([project])]).toEqual([
        living.length,
        tasks.filter((task) => claimable(task, now)).length,
      ])
    }
  })
  await fc.assert(property)
})
