import { installChromium, installDsh01, installDsh02 } from '../../scripts/install-hosts.ts'
import { packageOnce } from './package-once.ts'

export async function setup() {
  packageOnce()
  installDsh01()
  installDsh02()
  await installChromium()
}
