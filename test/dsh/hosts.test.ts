import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { HOSTS, startDsh } from '../support/dsh.ts'
import { bash } from '../support/model.ts'
import { DEMO_FILES } from '../support/story.ts'

describe.each(HOSTS)('the web profile of DSH $name, with the bundle', (host) => {
  let dsh
  beforeAll(async () => (dsh = await startDsh(host, { files: DEMO_FILES, profiles: ['web'] })))
  afterAll(() => dsh.stop())

  test('a session survives an approval, compaction, a fork and a restart', async () => {
    dsh.scratch.writeSettings('guard: { rules: { block-destructive-command: ask } }')
    let web = await dsh.web()
    const id = await web.create()
    dsh.model.play(bash('git reset --hard'), 'Done. '.repeat(500))
    await Promise.all([web.prompt(id, 'Reset'), web.nextApproval().then((approval) => approval.answer('allowed-once'))])
    expect(dsh.model.last().toolResults[0]).toContain('HEAD is now at')

    await web.command(id, '/compact')
    expect(dsh.model.compactions).toHaveLength(1)
    await web.prompt(await web.fork(id), 'Go on in the fork')
    await web.stop()

    web = await dsh.web()
    await web.prompt(id, 'Go on after the restart')
    expect(dsh.model.last().userTexts).toContain('Go on after the restart')
    expect(
      dsh
        .events(id)
        .filter(({ type }) => type === 'turn/end')
        .map(({ data }) => data.reason.kind),
    ).toEqual(['completed', 'completed'])
  })
})
