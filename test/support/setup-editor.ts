import { installEditor } from '../../scripts/install-hosts.ts'
import { setup as setupDsh } from './setup-dsh.ts'

export async function setup() {
  await setupDsh()
  installEditor()
}
