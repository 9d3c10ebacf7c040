import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { profileStates, setEnabled } from '../../../dsh-plugin/core/bundle/index.ts'
import { readStatuses } from '../../../dsh-plugin/core/status/index.ts'
import { bootFiles, featureFile, otherBuild, profilePath, runBridle } from '../../support/bundle.ts'
import { HOSTS, startDsh } from '../../support/dsh.ts'

const offersRelay = (dsh) => JSON.stringify(dsh.model.last().tools).includes('task_push')

describe.each(HOSTS)('the headless profile of DSH $name', (host) => {
  let dsh, scratch
  beforeAll(async () => ({ scratch } = dsh = await startDsh(host, { profiles: [] })))
  afterAll(() => dsh.stop())

  const bridle = (verb, cli?, ...more) => runBridle(scratch, [verb, '--profile', 'headless', ...more], { cli })
  const state = () => profileStates(scratch.homes).find(({ name }) => name === 'headless')!
  const tarballs = () => readdirSync(join(scratch.dshHome, 'bridle/bundles'))
  /** Runs a turn, and gives the build of the bundle that served it. */
  async function boot() {
    const since = Date.now()
    await dsh.headless('Hello')
    const build = readStatuses(scratch.homes).find(({ startedAt }) => startedAt >= since)?.build
    expect(offersRelay(dsh)).toBe(build !== undefined)
    return build
  }

  test('an install into a home without profiles is verified with no model call and no session', async () => {
    const { code, output } = await bridle('install')
    expect(output).toMatch(/\[met\] DSH.*\[met\] Node.js.*\[met\] pnpm store.*\[met\] Replaced.*installed in headless/s)
    expect(code).toBe(0)
    expect(dsh.model.requests).toEqual([])
    expect(dsh.logFiles()).toEqual([])
    expect(state().kind).toBe('not-running')
    expect(await boot()).toBe(state().installed!.build)
  })

  test('a reinstall mends lost files', async () => {
    const folder = profilePath(scratch, 'headless', 'node_modules/dsh-bridle')
    rmSync(join(folder, featureFile('relay')))
    expect(await bridle('install')).toMatchObject({ code: 0 })

    expect(await boot()).toBe(state().installed!.build)
  })

  test('an upgrade at the same version runs the new bytes, even when the old tarball is lost', async () => {
    const before = tarballs()
    // A profile that names a lost tarball refuses every plain `dsh plugin add`.
    rmSync(join(scratch.dshHome, 'bridle/bundles'), { recursive: true })
    expect(await bridle('install', otherBuild(scratch, 'second'))).toMatchObject({ code: 0 })
    expect(await boot()).toBe('second')
    expect(tarballs()).toHaveLength(1)
    expect(tarballs()).not.toEqual(before)
    expect(state().kind).toBe('outdated')
  })

  test('an upgrade that cannot load is rolled back', async () => {
    const before = bootFiles(scratch, 'headless')
    const broken = otherBuild(scratch, 'broken', { 'dist/host.js': () => 'throw new Error("a bad build")' })
    expect(await bridle('install', broken)).toMatchObject({
      code: 1,
      output: expect.stringMatching(/stays as it was.*a bad build/s),
    })
    expect(bootFiles(scratch, 'headless')).toEqual(before)
    expect(readdirSync(join(scratch.dshHome, 'profiles'))).not.toContain('.bridle-trial')
  })

  test('an upgrade that fails only in the real profile is rolled back', async () => {
    const before = bootFiles(scratch, 'headless')
    const picky = otherBuild(scratch, 'picky', {
      [featureFile('guard')]: (text) =>
        `if (import.meta.url.includes('/headless/')) throw new Error('not here');${text}`,
    })
    expect(await bridle('install', picky)).toMatchObject({
      code: 1,
      output: expect.stringContaining('Guard failed: not here'),
    })
    expect(bootFiles(scratch, 'headless')).toEqual(before)
    expect(await boot()).toBe('second')
  })

  test('a disabled bundle is not loaded', async () => {
    await setEnabled(scratch.homes, 'headless', false)
    expect(state().kind).toBe('disabled')
    expect(await boot()).toBeUndefined()
  })

  test('an uninstall leaves nothing of the bundle in the profile, and can be repeated', async () => {
    expect(await bridle('uninstall')).toMatchObject({ code: 0 })
    expect(await boot()).toBeUndefined()
    for (const name of ['package.json', 'cordis.patch.yml'])
      expect(readFileSync(profilePath(scratch, 'headless', name), 'utf8')).not.toContain('dsh-bridle')
    expect(tarballs()).toEqual([])
    expect(await bridle('uninstall')).toMatchObject({ code: 0, output: expect.stringContaining('not installed') })
  })
})
