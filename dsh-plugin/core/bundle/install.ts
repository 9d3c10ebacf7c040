import { writeFile } from 'atomically'
import spawn from 'cross-spawn'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { bridleFolder, bundleRoot, ensurePrivateFolder, type Homes } from '../paths/index.ts'
import { BridleError } from '../text/index.ts'

export async function installBundle(homes: Homes, profile: string, dsh = 'dsh'): Promise<void> {
  // pnpm keeps old code for a path that it has seen, and the profile needs the file for as long as it names it.
  const bytes = await readFile(join(bundleRoot, '../dist/dsh-bridle.tgz'))
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 16)
  const tarball = join(ensurePrivateFolder(bridleFolder(homes, 'bundles')), `dsh-bridle-${hash}.tgz`)
  await writeFile(tarball, bytes)

  const child = spawn(dsh, ['plugin', '--profile', profile, 'add', tarball], {
    env: { ...process.env, DSH_HOME: homes.dshHome },
  })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => (output += chunk))
  const [exitCode] = await once(child, 'close')
  if (exitCode !== 0) throw new BridleError('install-failed', output)
}
