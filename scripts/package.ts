// Builds everything, then writes dist/dsh-bridle.vsix.
import { createVSIX } from '@vscode/vsce'
import { cpSync, globSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { extensionManifest } from './manifest.ts'
import { repoPath } from './repo.ts'

await import('./build.ts')

const { manifest, en, zh } = extensionManifest()
const stage = mkdtempSync(join(tmpdir(), 'bridle-vsix-'))
for (const file of globSync(manifest.files as string[], { cwd: repoPath() }))
  cpSync(repoPath(file), join(stage, file), { recursive: true })
writeFileSync(join(stage, 'package.json'), JSON.stringify(manifest))
writeFileSync(join(stage, 'package.nls.json'), JSON.stringify(en))
writeFileSync(join(stage, 'package.nls.zh-cn.json'), JSON.stringify(zh))
await createVSIX({
  cwd: stage,
  packagePath: repoPath('dist/dsh-bridle.vsix'),
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
})
rmSync(stage, { recursive: true })
