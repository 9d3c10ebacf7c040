// The commands here are only ever judged, never run.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { run } from '../../../scripts/repo.ts'
import { writeFiles } from '../../support/scratch.ts'
import { createFixture } from './fixture.ts'

const fixture = createFixture()
const { root, workspace } = fixture
afterAll(fixture.remove)
const git = (...args) => run('git', args, workspace, { PATH: process.env.PATH, HOME: root })
cpSync(workspace, join(root, 'other'), { recursive: true })
for (const name of ['libs/edited', 'libs/clean'])
  git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', join(root, 'other'), name)
git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Add submodules')
writeFiles(workspace, { 'libs/edited/README.md': '# Edited\n', 'src/app.ts': '// Edited\n' })
const verdictOf = (command) => fixture.judge({ tool: 'bash', arguments: { command } })

test.each([
  'rm -rf libs/edited',
  'rm -rf libs/*',
  'git rm -f libs/edited',
  'git submodule deinit -f --all',
  'git submodule update --init --force',
  'git stash -u && git submodule foreach git checkout .',
  'git stash -u && rm -rf libs',
  'git stash -u && git -C libs/edited checkout .',
])('%s asks about the work in a submodule', async (command) => {
  expect(await verdictOf(command)).toMatchObject({ decision: 'ask', reason: expect.stringContaining('README.md`') })
})

test.each([
  'git -C libs/edited stash && git checkout .',
  'git stash list && cd "$(cat place)" && git checkout .',
  'git add -A && git commit --dry-run && rm -rf src',
  'git add -An && git commit -m x && rm -rf src',
  'git add -A && git commit -m x README.md && rm -rf src',
  'git add -A && git reset src && git commit -m x && rm -rf src',
])('%s asks, since its first part leaves the work unsaved', async (command) => {
  expect(await verdictOf(command)).toMatchObject({ decision: 'ask', reason: expect.stringContaining('`src/app.ts`') })
})

test.each([
  'rm -rf libs/clean',
  'git submodule deinit -f libs/clean',
  'git submodule update --init --recursive',
  'git -C libs/edited stash -u && rm -rf libs',
  'git stash && git checkout .',
  'git add . && git commit -m x && rm -rf src',
])('%s loses nothing', async (command) => expect((await verdictOf(command)).decision).toBe('allow'))
