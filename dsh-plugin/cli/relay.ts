import type { Command } from 'commander'
import { findHomes } from '../core/paths/index.ts'
import { jsonCommand, print, type OutputOptions } from './output.ts'

export function addRelayCommands(program: Command): void {
  jsonCommand(program.command('task').description('work with the task queue'), 'list', 'list tasks').action(
    async (options: OutputOptions) => {
      const { openRelay, relayRoot } = await import('../core/relay/index.ts')
      const tasks = (await openRelay(relayRoot(findHomes()))).list()
      print(options, tasks, () => tasks.map((task) => `${task.id} ${task.status} ${task.title}`).join('\n'))
    },
  )
}
