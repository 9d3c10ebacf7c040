import type { Command } from 'commander'
import { findHomes } from '../core/paths/index.ts'
import { jsonCommand, print, type OutputOptions } from './output.ts'
import { createInterface } from 'node:readline'

export function addGuardCommands(program: Command): void {
  jsonCommand(program, 'check', 'judge tool calls read from standard input')
    .option('--workspace <dir>', 'the workspace', process.cwd())
    .action(async (options: OutputOptions & { workspace: string }) => {
      const { judgeCall } = await import('../core/guard/index.ts')
      for await (const line of createInterface(process.stdin)) {
        const verdict = await judgeCall(JSON.parse(line), { homes: findHomes(), workspace: options.workspace })
        print(options, verdict, () => `${verdict.decision} ${verdict.reason ?? ''}`)
      }
    })
}
