import { expect, test } from 'vitest'
import { HOSTS, startDsh } from '../../support/dsh.ts'

test.each(HOSTS)(
  'on DSH $name the whole bundle adds nine tools and at most 12 KB to the first request',
  async (host) => {
    const dsh = await startDsh(host)
    try {
      await dsh.headless('Hello', { patch: [{ id: 'dsh-bridle', disabled: true }] })
      await dsh.headless('Hello')
      const [bare, bridled] = dsh.model.requests
      expect(bridled.tools.length - bare.tools.length).toBe(9)
      expect(bridled.bytes - bare.bytes).toBeLessThanOrEqual(12_000)
    } finally {
      await dsh.stop()
    }
  },
)
