// Builds everything, then writes dist/dsh-bridle.vsix.
import { createVSIX } from '@vscode/vsce'
import { repoPath } from './repo.ts'

await import('./build.ts')
await createVSIX({
  cwd: repoPath(),
  packagePath: repoPath('dist/dsh-bridle.vsix'),
  dependencies: false,
  // The manifest names no repository, so there is no address to rewrite the README's links to.
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
})
