import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { listQueues, projectOf, relayRoot } from '../../../dsh-plugin/core/relay/index.ts'
import { writeStatus } from '../../../dsh-plugin/core/status/index.ts'
import { createScratch } from '../../support/scratch.ts'

let scratch
beforeEach(() => void (scratch = createScratch({ 'src/a.ts': '' })))
afterEach(() => scratch.remove())

const task = (...args) => scratch.bridle(['task', ...args])
const json = (...args) => JSON.parse(task(...args, '--json').stdout)

test('bridle task pushes, claims, finishes and cancels, and exits with 1 when refused', () => {
  expect(task('claim')).toMatchObject({ status: 1, stderr: 'bridle: No task is ready in this project.\n' })
  const { id } = json('push', '写文档', '--priority', 'high', '--tags', 'docs，web')
  const later = json('push', 'Publish', '--depends-on', id)
  expect(json('claim', '--as', 'mei')).toMatchObject({ id, claimedBy: 'mei', tags: ['docs', 'web'] })
  expect(task('claim', id)).toMatchObject({ status: 1, stderr: expect.stringContaining('claimed by mei') })
  expect(json('done', id, '--result', 'ok', '--as', 'mei')).toMatchObject({ status: 'done', result: 'ok' })
  expect(json('list', '--limit', '1')).toMatchObject([{ id: later.id, waitingFor: [] }])
  expect(json('cancel', later.id).status).toBe('deleted')
  expect(task('list')).toMatchObject({
    stdout: expect.stringMatching(/^T\S+ +Done +High +写文档 .*mei.*\n$/),
    stderr: '',
  })
})

test('bridle task edits, force-releases, shows history and handoffs, and moves a queue', () => {
  const { id } = json('push', 'Bell \u001B[2J')
  task('claim', id, '--as', 'mei')
  expect(json('release', id, '--force').status).toBe('open')
  expect(json('edit', id, '--description', 'More', '--no-project')).toMatchObject({
    description: 'More',
    project: null,
  })
  expect(json('edit', id, '--project', 'src').project).toBe(scratch.project)
  expect(task('show', id).stdout).toMatch(/Bell \uFFFD\[2J[^]*user ended the claim of mei/)
  task('handoff', 'Half done')
  expect(json('handoffs')).toMatchObject([{ sessionId: 'user', summary: 'Half done' }])
  task('export', 'out.json')
  expect(json('import', 'out.json', '--root', '~/apart')).toEqual({ tasks: 1, handoffs: 1 })
})

test('worktrees, subfolders and links of a repository are one project', () => {
  const [worktree, link] = ['feature 分支', 'link'].map((name) => join(scratch.root, name))
  scratch.git('worktree', 'add', '-q', '--detach', worktree)
  symlinkSync(scratch.project, link)
  for (const folder of [join(scratch.project, 'src'), join(worktree, 'src'), link])
    expect(projectOf(folder)).toBe(scratch.project)
  expect(projectOf(scratch.home)).toBeNull()
})

test("a row's root beats the setting, and each profile's own queue is listed", () => {
  const { homes, home, dshHome } = scratch
  expect(relayRoot(homes)).toBe(join(dshHome, 'task-relay'))
  scratch.writeSettings('relay: { root: ~/shared }')
  const status = { pid: 1, startedAt: 1, bundleVersion: '0', nodeVersion: '22', features: {} }
  writeStatus(homes, { ...status, profile: 'web' })
  writeStatus(homes, { ...status, profile: 'work', relayRoot: '~/work' })
  expect(listQueues(homes)).toEqual([
    { root: join(home, 'shared'), profiles: ['web'] },
    { root: join(home, 'work'), profiles: ['work'] },
  ])
})
