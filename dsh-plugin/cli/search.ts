import type { Command } from 'commander'
import { jsonCommand, print, type OutputOptions } from './output.ts'

export function addSearchCommands(program: Command): void {
  jsonCommand(program, 'search <query>', 'find files by name').action(async (query: string, options: OutputOptions) => {
    const { searchFiles } = await import('../core/search/index.ts')
    const answer = await searchFiles(process.cwd(), query)
    print(options, answer, () => answer.hits.map((hit) => hit.path).join('\n'))
  })
}
