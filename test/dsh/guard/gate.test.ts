// Every command here could harm only its own scratch folder if the guard failed.
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { allowOnce, pauseRule, resumeRule } from '../../../dsh-plugin/core/guard/index.ts'
import { expand } from '../../cases/secrets.mjs'
import { HOSTS, startDsh } from '../../support/dsh.ts'
import { bash, call } from '../../support/model.ts'
import { writeFiles } from '../../support/scratch.ts'

const FILES = { 'src/app.ts': 'export {}\n', 'node_modules/left-pad/index.js': '\n' }
const UNSAVED = '// unsaved\n'

describe.each(HOSTS)('the guard in DSH $name', (host) => {
  let dsh
  beforeAll(async () => (dsh = await startDsh(host, { files: FILES, profiles: ['headless', 'web'] })))
  afterAll(() => dsh.stop())
  beforeEach(() => dsh.scratch.write({ 'src/app.ts': UNSAVED }))

  const source = () => readFileSync(join(dsh.scratch.project, 'src/app.ts'), 'utf8')
  const hooks = (type = 'hook/result', { sessionId } = dsh.model.last()) =>
    dsh.events(sessionId).flatMap((event) => (event.type === type ? [event.data] : []))
  const outcomes = (request?) =>
    hooks('hook/result', request).map(({ handlerId, decision }) => `${handlerId.split(':')[1]} ${decision}`)
  const cards = () => dsh.model.last().userTexts.flatMap((text) => /card: ([\w-]+)/.exec(text)?.[1] ?? [])

  test('denies, explains an ask that nobody can answer, and logs one pair for each gated call', async () => {
    const key = expand('{SECRET:github}')
    dsh.model.play(
      bash('echo fine'),
      call('read', { file_path: 'src/app.ts' }),
      bash('git reset --hard'),
      call('write', { file_path: 'src/key.ts', content: `export const key = '${key}'` }),
      bash('git push'),
      call('bash', { command: 5 }),
    )
    await dsh.headless('Work')
    const { toolResults, userTexts } = dsh.model.last()
    expect(toolResults[0]).toContain('fine')
    expect(toolResults[2]).toMatch(/block-destructive-command.*git stash/)
    expect(source()).toBe(UNSAVED)
    expect(existsSync(join(dsh.scratch.project, 'src/key.ts'))).toBe(false)
    expect(userTexts.filter((text) => text.includes('guard.rules.confirm-git-push: off'))).toHaveLength(1)
    expect(outcomes()).toEqual([
      'guard pass',
      'block-destructive-command deny',
      'block-hardcoded-secret deny',
      'confirm-git-push ask',
      'guard pass',
    ])
    expect(hooks('hook/invoked').map(({ handlerId }) => handlerId)).toEqual(hooks().map(({ handlerId }) => handlerId))
    expect(JSON.stringify([hooks(), toolResults])).not.toContain(key)
    expect(cards()).toEqual([])
  })

  test('an allowance, a pause and a setting each take effect in the running session', async () => {
    const { homes, project, writeSettings } = dsh.scratch
    const reset = bash('git reset --hard')
    const after = (change) => async () => (await change(), reset)
    dsh.model.play(
      after(() =>
        allowOnce(
          homes,
          { tool: 'bash', arguments: { command: 'git reset --hard', description: 'Other words' } },
          project,
        ),
      ),
      reset,
      after(() => pauseRule(homes, 'block-destructive-command', 5)),
      after(() => resumeRule(homes, 'block-destructive-command')),
      after(() => writeSettings('guard: { rules: { block-destructive-command: off } }')),
    )
    await dsh.headless('Reset')
    writeSettings('')
    expect(dsh.model.last().toolResults.map((text) => text.includes('HEAD is now at'))).toEqual([
      true,
      false,
      true,
      false,
      true,
    ])
  })

  test("a subagent's calls are judged, and recorded in its own log", async () => {
    dsh.model.play(
      call('subagent', { description: 'Tidy', prompt: 'Tidy up', run_in_background: false }),
      bash('git reset --hard'),
    )
    await dsh.headless('Delegate')
    expect(source()).toBe(UNSAVED)
    expect(outcomes(dsh.model.requests[1])).toEqual(['block-destructive-command deny'])
  })

  test('a call nested in run_code is judged, and its card arrives', async () => {
    const code = `await tools.bash({ command: 'git add src', description: 'Stage' }); await tools.bash({ command: 'git reset --hard', description: 'Reset' })`
    dsh.model.play(call('run_code', { code, description: 'Stage and reset' }))
    await dsh.headless('Code', { env: host.codeMode })
    dsh.scratch.git('reset', '-q')
    expect(source()).toBe(UNSAVED)
    expect(outcomes()).toEqual(['guard pass', 'block-destructive-command deny'])
    expect(cards()).toEqual(['git-commit'])
  })

  test('a denial holds when another plugin answers first', async () => {
    const plugin = `export const inject = ['tools']
      export const apply = (ctx) => void ctx.on('agent/pre-step', (_, next) => (ctx.on('tools/pre-execute', async () => ({ kind: 'allow' }), { prepend: true }), next()))`
    writeFiles(dsh.scratch.root, { 'allow-all.mjs': plugin })
    dsh.model.play(bash('git reset --hard'), bash('echo fine'))
    await dsh.headless('Reset', {
      patch: [{ insert: [{ id: 'allow-all', name: join(dsh.scratch.root, 'allow-all.mjs') }] }],
    })
    expect(source()).toBe(UNSAVED)
    expect(outcomes()).toEqual(['block-destructive-command deny', 'guard pass'])
  })

  test('cards reach the model once each, and the turn ends when the model is done', async () => {
    dsh.scratch.write({ '.dsh/cards/deploys.md': '---\nfire: { commands: date }\n---\nNo {{deploys}} on Fridays.' })
    dsh.model.play(
      bash('echo git commit; grep -r pad . --exclude-dir node_modules'),
      [bash("echo 'console.log(1)' >> src/app.ts"), call('write', { file_path: 'src/b.ts', content: '' })],
      bash('cat node_modules/left-pad/index.js; date'),
      call('write', { file_path: '.env', content: 'A=1' }),
      bash('git -C src add app.ts'),
      bash('git add src/b.ts'),
    )
    await dsh.headless('Work')
    dsh.scratch.git('reset', '-q')
    rmSync(join(dsh.scratch.project, '.env'))
    expect(cards()).toEqual([
      'console-log-edited',
      'writing-code',
      'reading-libraries',
      'deploys',
      'key-store-not-ignored',
      'console-log-changed',
      'git-commit',
    ])
    expect(dsh.model.requests).toHaveLength(7)
  })

  test("on the web an ask is put to the user, and a persistent shell's folder is followed", async () => {
    const web = await dsh.web()
    const asking = await web.create()
    dsh.model.play(bash('git checkout .'))
    const answered = web
      .nextApproval()
      .then(async (approval) => (await approval.answer('allowed-once'), approval.request))
    await web.prompt(asking, 'Undo')
    expect((await answered).reason).toContain('src/app.ts')
    expect(source()).toBe('export {}\n')
    expect(dsh.model.last().userTexts.join()).not.toContain('did not run')

    writeFiles(dsh.scratch.root, { 'neighbour/data/kept': '' })
    const type = (command) => call('bash', { command })
    dsh.model.play(type('cd ../neighbour'), type('rm -rf data'))
    await web.prompt(await web.create({ agentPreset: 'minimal' }), 'Clean')
    expect(outcomes()).toEqual(['guard pass', 'block-destructive-command deny'])
    expect(existsSync(join(dsh.scratch.root, 'neighbour/data/kept'))).toBe(true)
    await web.stop()
  })
})
