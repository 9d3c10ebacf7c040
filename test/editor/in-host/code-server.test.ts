import { join } from 'node:path'
import { expect, test } from 'vitest'
import { useEditor } from '../../support/editor-suite.ts'
import { DEMO_FILES } from '../../support/story.ts'

const suite = useEditor({ files: DEMO_FILES, profiles: [] })

test('the in-host suite passes in code-server', async () => {
  const passed = await suite.workbench.inHost(
    (_vscode, file) => require(file).run(),
    join(import.meta.dirname, 'suite.cjs'),
  )
  expect(passed).toBe(5)
})
