import { run } from '../../scripts/repo.ts'

/** Packages the product once for all the test projects of a run. */
export function packageOnce() {
  if (!process.env.BRIDLE_PACKAGED) run(process.execPath, ['scripts/package.ts'])
  process.env.BRIDLE_PACKAGED = '1'
}
