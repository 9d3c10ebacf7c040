import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { packTarball } from '../../../dsh-plugin/core/bundle/tarball.ts'

test('a tarball ends in two empty blocks, however its files fill the 20-block records', () => {
  for (let blocks = 1; blocks <= 40; blocks++) {
    const archive = gunzipSync(packTarball([{ name: 'package/a', data: Buffer.alloc(blocks * 512, 1) }]))
    expect(archive.subarray(-1024).equals(Buffer.alloc(1024))).toBe(true)
  }
})
