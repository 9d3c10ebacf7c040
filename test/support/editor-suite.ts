import { afterAll, afterEach, beforeAll } from 'vitest'
import { DSH_01, startDsh, type Dsh, type DshOptions, type Host } from './dsh.ts'
import { openWorkbench, type Workbench } from './workbench.ts'

type Options = DshOptions & Parameters<typeof openWorkbench>[1] & { host?: Host; prepare?: (dsh: Dsh) => unknown }

/** One real DSH and one real editor for a file of tests. A failed test leaves a screenshot and the extension's log. */
export function useEditor({ host = DSH_01, prepare, ...options }: Options = {}) {
  const suite = {} as { dsh: Dsh; workbench: Workbench }
  beforeAll(async () => {
    suite.dsh = await startDsh(host, options)
    await prepare?.(suite.dsh)
    suite.workbench = await openWorkbench(suite.dsh.scratch, options)
  })
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') await suite.workbench?.explain(task.name)
  })
  afterAll(async () => {
    await suite.workbench?.close()
    await suite.dsh?.stop()
  })
  return suite
}
