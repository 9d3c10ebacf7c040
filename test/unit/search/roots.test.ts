import { execFileSync, spawnSync } from 'node:child_process'
import { chmodSync, cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { loadSettings } from '../../../dsh-plugin/core/config/index.ts'
import { buildInThisThread } from '../../../dsh-plugin/core/search/builtin/builder.ts'
import { buildTable } from '../../../dsh-plugin/core/search/builtin/build.ts'
import { foreignMounts, surveyTerritory } from '../../../dsh-plugin/core/search/builtin/disk.ts'
import { repoPath } from '../../../scripts/repo.ts'
import { writeFiles } from '../../support/scratch.ts'
import { createSearch } from './fixture.ts'

describe('roots', () => {
  test('that nest list each file once, and the workspace alone leaves the others out', async () => {
    const search = createSearch(['note.md', '../docs/note.md'], { settings: 'search: { roots: ["~", "~/ws/"] }' })
    expect(await search.find('note')).toEqual(['note.md', '../docs/note.md'])
    expect((await search.ask('note')).roots).toEqual([search.workspace, search.homes.home])
    expect(await search.find('note', { within: [search.workspace] })).toEqual(['note.md'])
    expect(await search.find('note', { within: [search.homes.home] })).toEqual(['note.md', '../docs/note.md'])
  })

  test('keep the spelling of a link', async () => {
    const search = createSearch(['src/a.ts'])
    symlinkSync(search.workspace, join(search.base, 'link'))
    expect(await search.find('link/src/a', { within: [join(search.base, 'link')] })).toEqual(['../../link/src/a.ts'])
  })

  test.each([
    ['..', 'root-not-indexed'],
    ['../ws-other', 'root-not-indexed'],
    ['out', 'root-not-indexed'],
    ['missing', 'root-not-found'],
    ['a.ts', 'root-not-found'],
  ])('refuse %s as %s', async (root, error) => {
    const search = createSearch(['a.ts', '../ws-other/a.ts'])
    symlinkSync('../ws-other', join(search.workspace, 'out'))
    expect(await search.ask('a', { within: [join(search.workspace, root)] })).toMatchObject({ error, hits: [] })
  })

  test('that are missing are named, and the rest answer', async () => {
    const search = createSearch(['a.ts'], { settings: 'search: { roots: ["~/gone"] }' })
    expect(await search.ask('a')).toMatchObject({ hits: [{ name: 'a.ts' }], warning: { error: 'root-not-found' } })
  })

  test.each([
    ['~', 'needs quotes'],
    ['docs', 'full path'],
  ])('written as %s are explained', (root, cause) => {
    const { homes } = createSearch([], { settings: `search: { roots: [${root}] }` })
    expect(loadSettings(homes).problems).toMatchObject([{ message: expect.stringContaining(cause) }])
  })

  test("cannot be added by a project's file", async () => {
    const search = createSearch(['../secret.txt'])
    writeFiles(search.workspace, { '.dsh/bridle.yml': 'search: { roots: ["~"] }' })
    expect(await search.find('secret')).toEqual([])
  })
})

describe('the walk', () => {
  test('lists links to files, and gets past loops, pipes and odd names', async () => {
    const odd = [
      'x\nline',
      'x "quoted" $(a) \\',
      'x'.repeat(255),
      '-x',
      `${'x'.repeat(30)}X`,
      `${'x'.repeat(31)}X`,
      'xİ😀Ж',
    ]
    const search = createSearch([...odd, 'd/x'])
    symlinkSync('..', join(search.workspace, 'd/x-loop'))
    symlinkSync('x-self', join(search.workspace, 'x-self'))
    symlinkSync('d/x', join(search.workspace, 'x-link'))
    execFileSync('mkfifo', [join(search.workspace, 'x-pipe')])
    const notUtf8 = Buffer.concat([Buffer.from(`${search.workspace}/`), Buffer.from([0xd6, 0xd0])])
    if (process.platform === 'linux') mkdirSync(notUtf8)
    expect(new Set(await search.find('x'))).toEqual(new Set([...odd, 'd/x', 'x-link']))
  })

  test('names a folder that it cannot read, and reads it once it can', () => {
    const { base, workspace, homes } = createSearch(['open/a', 'locked/a'])
    // Root reads everything, so the command line runs as nobody, from a copy that nobody can reach.
    for (const name of ['dist', 'package.json'])
      cpSync(repoPath('dsh-plugin', name), join(base, 'bundle', name), { recursive: true })
    cpSync(process.execPath, join(base, 'node'))
    for (const folder of [base, join(homes.dshHome, 'bridle')]) chmodSync(folder, 0o777)
    const options = {
      cwd: workspace,
      env: { HOME: homes.home, DSH_HOME: homes.dshHome },
      uid: process.getuid() || 65534,
    }
    const run = () =>
      JSON.parse(
        spawnSync(join(base, 'node'), [join(base, 'bundle/dist/cli.js'), 'search', 'a', '--json'], options).stdout,
      )
    chmodSync(join(workspace, 'locked'), 0)
    const locked = run()
    chmodSync(join(workspace, 'locked'), 0o755)
    expect(locked).toMatchObject({ hits: [{ path: join(workspace, 'open/a') }], skipped: [join(workspace, 'locked')] })
    expect(run().hits).toHaveLength(2)
  })

  test("stays out of macOS's Library, its cloud placeholders and its other disks", async () => {
    const { homes } = createSearch(['a', '.b.pdf.icloud', '../Library/CloudStorage/c', 'Library/d'])
    const territory = surveyTerritory(`${homes.home}/`, homes.home, 'darwin')
    expect((await buildTable(territory, () => {})).facts).toMatchObject({ fileCount: 2, skipped: ['Library/'] })
    expect((await buildTable({ ...territory, device: -1 }, () => {})).facts.fileCount).toBe(0)
  })

  test('enters local disks, and never touches a network or kernel mount', async () => {
    const table = [
      '/dev/sda / ext4 rw',
      '/dev/sdb /home btrfs rw',
      'proc /proc proc rw',
      'nas:/a /home/my\\040nas nfs4 rw',
      '',
    ]
    expect(foreignMounts(table.join('\n'))).toEqual(['/proc', '/home/my nas'])

    const build = (order, onProgress) => (
      order.territory.barred.add(`${search.workspace}/nas/`),
      buildInThisThread(order, onProgress)
    )
    const search = createSearch(['a', 'nas/deep/a'], { build })
    expect(await search.ask('a')).toMatchObject({ hits: [{ name: 'a' }], skipped: [join(search.workspace, 'nas')] })
    writeFileSync(join(search.workspace, 'nas/ab'), '')
    search.indexes.touch()
    expect(await search.find('a')).toEqual(['a'])
    expect((await search.ask('a', { within: [join(search.workspace, 'nas/deep')] })).error).toBe('root-not-indexed')
  })
})
