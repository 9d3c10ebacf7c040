import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { profileStates, setEnabled, setFeatures } from '../../../dsh-plugin/core/bundle/index.ts'
import { FEATURES, readStatuses } from '../../../dsh-plugin/core/status/index.ts'
import { runBridle } from '../../support/bundle.ts'
import { DSH_01, DSH_02, HOSTS, startDsh } from '../../support/dsh.ts'
import { bash, call } from '../../support/model.ts'
import { DEMO_FILES } from '../../support/story.ts'

const offersRelay = (dsh) => JSON.stringify(dsh.model.last().tools).includes('task_push')

/** A session that holds our imports, our hook records and our tools' results. */
async function writeSession(dsh, web) {
  const id = await web.create()
  dsh.model.play(call('task_push', { title: 'Outlive the bundle' }), bash('git reset --hard'))
  dsh.scratch.write({ 'src/cart.ts': '// unsaved work\n' })
  await web.prompt(id, 'Work')
  expect(dsh.events(id).map(({ type }) => type)).toContain('hook/result')
  return id
}

async function expectResumes(dsh, web, id) {
  dsh.model.play()
  await web.prompt(id, 'Go on')
  expect(dsh.model.last().userTexts.join()).toMatch(/Work.*金额一律以分为单位.*Go on/s)
  expect(dsh.events(id).findLast(({ type }) => type === 'turn/end').data.reason.kind).toBe('completed')
  await web.stop()
}

describe.each(HOSTS)('the web profile of DSH $name', (host) => {
  let dsh, scratch, web, session
  beforeAll(async () => ({ scratch } = dsh = await startDsh(host, { files: DEMO_FILES, profiles: [] })))
  afterAll(() => dsh.stop())
  const state = () => profileStates(scratch.homes).find(({ name }) => name === 'web')!
  const running = () => readStatuses(scratch.homes).find(({ endedAt }) => !endedAt)

  test('it needs a restart after the install, and is then active', async () => {
    expect(await runBridle(scratch, ['install'])).toMatchObject({ code: 0 })
    expect(state().kind).toBe('restart-needed')
    web = await dsh.web()
    session = await writeSession(dsh, web)
    expect(state().kind).toBe('active')
  })

  test('the bundle and its features are switched while DSH runs', async () => {
    await setFeatures(
      scratch.homes,
      'web',
      FEATURES.filter((feature) => feature !== 'relay'),
    )
    await expect.poll(() => running()?.features.relay).toEqual({ state: 'off' })
    await web.prompt(session, 'Without the relay')
    expect(offersRelay(dsh)).toBe(false)

    await setEnabled(scratch.homes, 'web', false)
    await expect.poll(running).toBeUndefined()
    await setFeatures(scratch.homes, 'web', FEATURES)
    await setEnabled(scratch.homes, 'web', true)
    await expect.poll(() => running()?.features.relay).toEqual({ state: 'active' })
    await web.prompt(session, 'With it')
    expect(offersRelay(dsh)).toBe(true)
  })

  test('the doctor finds every host API working, beside the running DSH', async () => {
    const { code, output } = await runBridle(scratch, ['doctor'])
    expect(output).not.toMatch(/NOT MET|\[unknown\] Host API/)
    expect(output).toMatch(/\[met\] Host API: .*tools\/pre-execute.*agent\/pre-step.*connection/)
    expect(code).toBe(0)
  })

  test('after an uninstall the old session resumes, and tasks and settings remain', async () => {
    scratch.writeSettings('# mine\n')
    await web.stop()
    expect(state().kind).toBe('not-running')
    expect(await runBridle(scratch, ['uninstall'])).toMatchObject({ code: 0 })
    await expectResumes(dsh, await dsh.web(), session)
    expect(offersRelay(dsh)).toBe(false)
    expect(scratch.bridle(['task', 'list']).stdout).toContain('Outlive the bundle')
    expect(existsSync(join(scratch.dshHome, 'bridle/config.yml'))).toBe(true)
  })
})

test.runIf(HOSTS.includes(DSH_02))(
  'a session written with the bundle on DSH 0.1 goes on in 0.2',
  async ({ onTestFinished }) => {
    const old = await startDsh(DSH_01, { files: DEMO_FILES, profiles: ['web'] })
    onTestFinished(() => old.stop())
    const web = await old.web()
    const id = await writeSession(old, web)
    await web.stop()

    const current = await startDsh(DSH_02, { scratch: old.scratch, profiles: [] })
    onTestFinished(() => current.stop())
    // The wheel lacks the worker that saves an upgraded log, so it resumes no old session. A fork reads the same upgrade.
    const upgraded = await current.web()
    await expectResumes(current, upgraded, await upgraded.fork(id))
    expect(offersRelay(current)).toBe(true)
  },
)
