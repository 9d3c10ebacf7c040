import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { LogReader } from '../../../dsh-plugin/core/hook-log/index.ts'

const root = mkdtempSync(join(tmpdir(), 'bridle-logs-'))
afterAll(() => rmSync(root, { recursive: true, force: true }))

export const freshFolder = () => mkdtempSync(join(root, '会话 '))
export const read = (path) => new LogReader(path).read()
export const rowsIn = ({ entries }) => entries.map(({ row }) => row)
export const rowsOf = async (log, options?) => rowsIn(await read(log.save(freshFolder(), options)))

export function fileWith(bytes, name = 'session.v4.jsonl.zstd') {
  const file = join(freshFolder(), name)
  writeFileSync(file, bytes)
  return file
}
