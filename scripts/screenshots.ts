// `npm run screenshots` takes the pictures of the READMEs and the walkthrough from the last editor tests.
import { cpSync } from 'node:fs'
import { repoPath } from './repo.ts'

const PICTURES = {
  'media/screenshots/install.png': 'bundle-features',
  'media/screenshots/imports.png': 'tour-dark',
  'media/screenshots/tasks.png': 'relay-dark',
  'media/screenshots/search.png': 'search-quick-open-dark',
  'media/screenshots/hook-log.png': 'main-job-0.2-5-hook-log',
  'docs/screenshot.zh-CN.png': 'tour-chinese',
}

for (const [file, artifact] of Object.entries(PICTURES))
  cpSync(repoPath('test/artifacts', `${artifact}.png`), repoPath(file))
