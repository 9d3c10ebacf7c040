import { afterAll, describe, expect, test, vi } from 'vitest'
import { findSecrets } from '../../../dsh-plugin/core/secrets/index.ts'
import { createFixture, readRows } from './fixture.ts'

const fixture = createFixture()
afterAll(fixture.remove)
// The answers are model-labelled, for a shell in which the rows' variables are not set.
for (const name of Object.keys(process.env)) if (!/^(PATH|HOME|VITEST.*)$/.test(name)) vi.stubEnv(name, undefined)

describe.each(['guard.jsonl', 'guard-more.jsonl'])('%s', (file) => {
  test.each(readRows(file))('$id is answered $expect', async (row) => {
    const { decision, rule, reason } = await fixture.judge(row)
    expect({ decision, rule }, `${JSON.stringify(row.arguments)}\n${reason}`).toEqual({
      decision: row.expect,
      rule: row.rule,
    })
    expect(findSecrets(reason ?? '')).toEqual([])
  })
})
