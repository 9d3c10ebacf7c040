// `npm run bench [feature…]` runs each benchmark in a process of its own.
import { spawnSync } from 'node:child_process'
import { globSync } from 'node:fs'
import { cpus } from 'node:os'
import { basename, join } from 'node:path'
import { installPackages } from '../../scripts/install-hosts.ts'
import { setup } from '../support/setup-editor.ts'

await setup()
installPackages('peers')
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`)

const wanted = process.argv.slice(2)
for (const file of globSync(join(import.meta.dirname, '**/*.bench.ts')).sort()) {
  const name = basename(file, '.bench.ts')
  if (wanted.length && !wanted.some((prefix) => name.startsWith(prefix))) continue
  console.log(`\n## ${name}\n\n| Measure | Figure | Target | |\n|---|---|---|---|`)
  if (spawnSync(process.execPath, ['--expose-gc', '--no-warnings', file], { stdio: 'inherit' }).status !== 0)
    process.exitCode = 1
}
