import { afterAll, describe, expect, test } from 'vitest'
import { findSecrets } from '../../../dsh-plugin/core/secrets/index.ts'
import { createFixture, readRows } from './fixture.ts'

const fixture = createFixture()
afterAll(fixture.remove)

describe.each(['guard.jsonl'])('%s', (file) => {
  test.each(readRows(file))('$id is answered $expect', async (row) => {
    const { decision, rule, reason } = await fixture.judge(row)
    expect({ decision, rule }, `${JSON.stringify(row.arguments)}\n${reason}`).toEqual({
      decision: row.expect,
      rule: row.rule,
    })
    expect(findSecrets(reason ?? '')).toEqual([])
  })
})
