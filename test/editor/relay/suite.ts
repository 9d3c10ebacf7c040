import { beforeAll, beforeEach, expect } from 'vitest'
import { openRelay } from '../../../dsh-plugin/core/relay/index.ts'
import { useEditor } from '../../support/editor-suite.ts'
import { asAgent } from '../../support/relay.ts'
import { showOnlyTasks, shownGroups } from '../pages/relay.ts'

/** An editor that shows the Tasks view, and its queue as others reach it. Returns an assertion on a group's rows. */
export function useSidebar(options, onReady) {
  const suite = useEditor(options)
  beforeAll(async () => {
    const { homes, project } = suite.dsh.scratch
    const relay = openRelay(homes)
    const agent = (name, more) => relay.as(asAgent(name, { project, ...more }))
    onReady({ ...suite, relay, agent, user: relay.as({ name: 'user', project }) })
    await showOnlyTasks(suite.workbench)
    return () => relay.close()
  })
  beforeEach(() => suite.workbench.execute('notifications.clearAll'))
  return (name) => expect.poll(async () => (await shownGroups(suite.workbench))[name])
}
