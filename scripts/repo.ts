import spawn from 'cross-spawn'
import { join } from 'node:path'

export const repoPath = (...parts: string[]): string => join(import.meta.dirname, '..', ...parts)

/** Runs a program to its end and returns what it printed; a failure carries that output. */
export function run(program: string, args: string[], cwd = repoPath(), env = process.env): string {
  const result = spawn.sync(program, args, { cwd, env, encoding: 'utf8', maxBuffer: 64 * 1024 * 1024 })
  if (result.status === 0) return result.stdout
  throw new Error(`${program} ${args.join(' ')} failed:\n${result.stdout}${result.stderr}`, { cause: result.error })
}
