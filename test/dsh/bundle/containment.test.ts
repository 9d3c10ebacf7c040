// The faults are written into the installed files: the product has no switch for them.
import { cpSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { profileStates } from '../../../dsh-plugin/core/bundle/index.ts'
import { FEATURES, readStatuses } from '../../../dsh-plugin/core/status/index.ts'
import { repoPath } from '../../../scripts/repo.ts'
import { editFile, featureFile, profilePath, runBridle } from '../../support/bundle.ts'
import { HOSTS, startDsh } from '../../support/dsh.ts'
import { bash, call } from '../../support/model.ts'
import { writeFiles } from '../../support/scratch.ts'
import { DEMO_FILES } from '../../support/story.ts'

/** The body of a feature's `start`. `real` is the feature as it was built. */
const FAULTS = {
  'at start': `throw new Error('forced')`,
  'in its handlers and in a stray promise': `await real.start(feature)
    feature.onStep(() => { Promise.reject(new Error('forced')); throw new Error('forced') })
    feature.afterTool(() => Promise.reject(new Error('forced')))
    feature.onSessionEvent(() => { throw new Error('forced') })
    feature.onDispose(() => Promise.reject(new Error('forced')))`,
  'in a worker that nobody listens to': `await real.start(feature)
    feature.onStep(() => (new Worker(new URL(import.meta.url.replace(/\\.js$/, '-thread.js')), { execArgv: [] }), []))`,
}
const HALVES = [FEATURES.filter((_, index) => index % 2), FEATURES.filter((_, index) => !(index % 2))]

/** What the model's last request holds when a feature has done its job. */
const PROOFS = {
  guard: ({ toolResults }) => !toolResults[2].includes('HEAD is now at'),
  cards: ({ userTexts }) => userTexts.some((text) => /smallest/i.test(text) && text.includes('writing-code')),
  imports: ({ userTexts }) => userTexts.join().includes('金额一律以分为单位'),
  relay: ({ toolResults }) => /T\d+-\d+/.test(toolResults[0]),
  search: ({ toolResults }) => toolResults[1].includes('payment-client.ts'),
  practice: ({ body }) => JSON.stringify(body).includes('tdd-workflow'),
}

describe.each(HOSTS)('on DSH $name', (host) => {
  let dsh, folder
  beforeAll(async () => {
    dsh = await startDsh(host, { files: DEMO_FILES })
    folder = profilePath(dsh.scratch, 'headless', 'node_modules/dsh-bridle')
  })
  afterEach(() => {
    rmSync(join(folder, 'dist'), { recursive: true })
    cpSync(repoPath('dsh-plugin/dist'), join(folder, 'dist'), { recursive: true })
  })
  afterAll(() => dsh.stop())

  const state = () => profileStates(dsh.scratch.homes).find(({ name }) => name === 'headless')!
  const failed = () =>
    FEATURES.filter((feature) => readStatuses(dsh.scratch.homes)[0].features[feature]?.state === 'failed')

  function breakFeature(feature, fault) {
    const file = featureFile(feature)
    cpSync(join(folder, file), join(folder, 'dist', `real-${basename(file)}`))
    writeFiles(folder, { [file.replace(/\.js$/, '-thread.js')]: `throw new Error('forced')` })
    editFile(
      join(folder, file),
      () => `import { Worker } from 'node:worker_threads'
      import * as real from './real-${basename(file)}'
      export async function start(feature) { ${fault} }`,
    )
  }

  async function useEveryFeature(whenStarted = async () => {}) {
    dsh.scratch.write({ 'src/cart.ts': '// unsaved work\n' })
    dsh.model.play(
      async () => (await whenStarted(), call('task_push', { title: 'Go on' })),
      call('everything_search', { query: 'payment' }),
      // Harmless without the guard: the project is a scratch copy.
      bash('git reset --hard'),
      call('write', { file_path: `src/new-${Date.now()}.ts`, content: 'export {}\n' }),
    )
    expect(await dsh.headless('Work')).toContain('Done.')
    return FEATURES.filter((feature) => PROOFS[feature](dsh.model.last()))
  }

  describe.each(Object.entries(FAULTS))('a feature that throws %s', (_, fault) => {
    test.each(HALVES.map((half) => [half]))(
      'is named, and leaves the turn and the others running: %j',
      async (broken) => {
        for (const feature of broken) breakFeature(feature, fault)
        const working = await useEveryFeature(async () => void (await expect.poll(failed).toEqual(broken)))
        expect(working).toEqual(expect.arrayContaining(FEATURES.filter((feature) => !broken.includes(feature))))
        expect(failed()).toEqual(broken)
        expect(state()).toMatchObject({ kind: 'failed', detail: expect.stringContaining('failed: forced') })
      },
    )
  })

  test('a worker of the product that cannot start costs only its feature', async () => {
    editFile(join(folder, 'dist/search-worker.js'), () => `throw new Error('forced')`)
    expect(await useEveryFeature()).toEqual(FEATURES.filter((feature) => feature !== 'search'))
    expect(failed()).toEqual(['search'])
  })

  test('the doctor names a host API that has stopped working, and the feature that needs it', async () => {
    // Stands in for a DSH upgrade after which guards are accepted but never asked.
    writeFiles(dsh.scratch.dshHome, {
      'profiles/headless/upgrade.mjs': `export const inject = ['tools']
        export const apply = (ctx) => void (Object.getPrototypeOf(ctx.tools).guardReason = () => undefined)`,
      'profiles/headless/cordis.patch.yml': '- insert: [{ id: upgrade, name: ./upgrade.mjs }]',
    })
    const { code, output } = await runBridle(dsh.scratch, ['doctor'])
    expect(output).toContain('[NOT MET] Host API: tools.guard no longer works as Bridle uses it. This affects: Guard.')
    expect(code).toBe(1)
    expect(state().detail).toMatch(/Guard failed: .*tools\.guard/)
  })

  test('the doctor finds a bundle that never starts, and the profile’s state says so', async () => {
    editFile(join(folder, 'dist/host.js'), () => `throw new Error('forced')`)
    expect(await runBridle(dsh.scratch, ['doctor'])).toMatchObject({
      code: 1,
      output: expect.stringMatching(/\[NOT MET\] Boot: .*forced/s),
    })
    expect(state().kind).toBe('failed')
  })
})
