// `npm run screenshots` takes the pictures of the README and the walkthrough from the last editor tests.
import { cpSync } from 'node:fs'
import { repoPath } from './repo.ts'

const PICTURES = {
  install: 'main-job-0.2-1-install',
  imports: 'tour-dark',
  tasks: 'main-job-0.2-3-claim',
  search: 'main-job-0.2-4-quick-open',
  'hook-log': 'main-job-0.2-5-hook-log',
}

for (const [name, artifact] of Object.entries(PICTURES))
  cpSync(repoPath('test/artifacts', `${artifact}.png`), repoPath('media/screenshots', `${name}.png`))
