import { existsSync } from 'node:fs'
import which from 'which'
import { installDebianPackages, installPackages } from '../../scripts/install-hosts.ts'
import { run } from '../../scripts/repo.ts'
import { packageOnce } from './package-once.ts'
import { WINE_ENV } from './wine.ts'

export function setup() {
  packageOnce()
  installPackages('windows')
  if (!['wine', 'x86_64-w64-mingw32-gcc'].every((program) => which.sync(program, { nothrow: true })))
    installDebianPackages('wine', 'wine64', 'gcc-mingw-w64-x86-64-win32')
  if (!existsSync(WINE_ENV.WINEPREFIX)) run('winecfg', ['-v', 'win10'], undefined, WINE_ENV)
}
