import type { Command } from 'commander'
import { jsonCommand, print, type OutputOptions } from './output.ts'

export function addHookLogCommands(program: Command): void {
  jsonCommand(program, 'log <path>', 'print the hook decisions of a session log').action(
    async (path: string, options: OutputOptions) => {
      const { readHookRows } = await import('../core/hook-log/index.ts')
      for (const row of readHookRows(path)) print(options, row, () => `${row.point} ${row.handlerId} ${row.decision}`)
    },
  )
}
