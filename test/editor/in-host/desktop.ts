// `npm run test:desktop` runs the in-host suite on the packaged extension in a desktop VS Code.
// VSCODE_PATH names an installed one; otherwise the oldest supported release is downloaded.
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath, runTests } from '@vscode/test-electron'
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { repoPath, run } from '../../../scripts/repo.ts'
import { editorProfile } from '../../support/code-server.ts'
import { packageOnce } from '../../support/package-once.ts'
import { createScratch } from '../../support/scratch.ts'
import { DEMO_FILES } from '../../support/story.ts'

packageOnce()
const vscodeExecutablePath = process.env.VSCODE_PATH ?? (await downloadAndUnzipVSCode('1.105.1'))
const scratch = createScratch(DEMO_FILES)
try {
  const profile = editorProfile(scratch)
  const install = [...profile, '--install-extension', repoPath('dist/dsh-bridle.vsix')]
  run(resolveCliPathFromVSCodeExecutablePath(vscodeExecutablePath), install, scratch.root, {
    ...process.env,
    ...scratch.env,
  })
  await runTests({
    vscodeExecutablePath,
    extensionDevelopmentPath: globSync(join(scratch.root, 'extensions/dsh-bridle.dsh-bridle-*')),
    extensionTestsPath: join(import.meta.dirname, 'suite.cjs'),
    extensionTestsEnv: scratch.env,
    launchArgs: [scratch.project, ...profile],
  })
} finally {
  scratch.remove()
}
