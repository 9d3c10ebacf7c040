import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { openRelay } from '../../../dsh-plugin/core/relay/index.ts'
import { asAgent, SHOP } from '../../support/relay.ts'

/** An empty queue with a clock that the test moves, removed when the test ends. */
export function freshQueue() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-队列 ')))
  const homes = { home, dshHome: join(home, '.dsh') }
  const root = join(homes.dshHome, 'task-relay')
  const clock = { now: Date.parse('2027-03-01T09:00:00Z') }
  const opened = []
  const reopen = () => opened[opened.push(openRelay(homes, root, () => clock.now)) - 1]
  const relay = reopen()
  onTestFinished(() => {
    for (const each of opened) each.close()
    rmSync(home, { recursive: true })
  })
  return {
    homes,
    root,
    file: join(root, 'relay.db'),
    clock,
    relay,
    /** The same queue, as another process would open it. */
    reopen,
    user: relay.as({ name: 'user', project: SHOP }),
    agent: (name, options) => relay.as(asAgent(name, options)),
  }
}
