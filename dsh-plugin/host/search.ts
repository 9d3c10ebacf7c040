import { defineTool } from '@deepseek-ai/dsh-tools'
import { searchFiles } from '../core/search/index.ts'
import type { ToolExecution } from './dsh-api.ts'
import type { Feature } from './feature.ts'

export function start(feature: Feature): void {
  feature.ctx.tools.register(
    defineTool({
      name: 'everything_search',
      description: 'Find files by name.',
      parameters: { query: { type: 'string', required: true } },
      output: { schema: { type: 'json' }, render: (_args, value) => [{ type: 'text', text: JSON.stringify(value) }] },
      execute: ({ query }, exec: ToolExecution) =>
        searchFiles(exec.agent?.session.header.cwd ?? feature.homes.home, query),
    }),
  )
}
