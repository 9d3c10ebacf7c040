import { decompress } from 'fzstd'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Homes } from '../paths/index.ts'

export interface HookRow {
  time: number
  turn: number
  point: string
  handlerId: string
  decision: string
  durationMs: number
  reason?: string
}

export function listLogs(homes: Homes): string[] {
  const root = join(homes.dshHome, 'sessions')
  const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : []
  return names.filter((name) => name.endsWith('.jsonl.zstd')).map((name) => join(root, name))
}

export function readHookRows(file: string): HookRow[] {
  const lines = Buffer.from(decompress(readFileSync(file)))
    .toString()
    .trim()
    .split('\n')
  return lines
    .map((line) => JSON.parse(line))
    .filter((event) => event.type === 'hook/result')
    .map(({ time, data: { stderrSummary, ...data } }) => ({ time, ...data, reason: stderrSummary }))
}
