import { defineTool } from '@deepseek-ai/dsh-tools'
import { openRelay, relayRoot, type Relay } from '../core/relay/index.ts'
import type { ToolExecution } from './dsh-api.ts'
import type { Feature } from './feature.ts'

export function start(feature: Feature): void {
  let opened: Promise<Relay> | undefined
  const relay = () => (opened ??= openRelay(relayRoot(feature.homes, feature.row.root)))
  feature.onDispose(async () => (await opened)?.close())
  const output = {
    schema: { type: 'json' },
    render: (_args: unknown, value: unknown) => [{ type: 'text', text: JSON.stringify(value) }],
  } as const

  feature.ctx.tools.register(
    defineTool({
      name: 'task_push',
      description: 'Add a task to the shared queue.',
      parameters: { title: { type: 'string', required: true } },
      output,
      execute: async ({ title }) => (await relay()).push(title),
    }),
  )
  feature.ctx.tools.register(
    defineTool({
      name: 'task_claim',
      description: 'Take an open task.',
      parameters: { id: { type: 'string', required: true } },
      output,
      execute: async ({ id }, exec: ToolExecution) =>
        (await relay()).claim(id, exec.agent?.session.header.id ?? 'agent'),
    }),
  )
}
