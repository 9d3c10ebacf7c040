// The seven tools of dsh-task-relay. Their schemas go into every model request, so each word counts.
import { defineTool } from '@deepseek-ai/dsh-tools'
import { LIMITS, PRIORITIES, STATUSES, type Desk, type Task } from '../../core/relay/index.ts'
import type { Session, ToolExecution } from '../dsh-api.ts'
import type { Feature } from '../feature.ts'
import { briefTask, DATA_NOTE, present, quote, wholeTask } from './present.ts'

const MOST_TASKS = 100
const MOST_HANDOFFS = 20

const text = (description: string) => ({ type: 'string', description }) as const
const texts = (description: string) => ({ type: 'array', items: { type: 'string' }, description }) as const
const limited = (field: keyof typeof LIMITS) => text(`Max ${LIMITS[field]} chars`)
const taskId = { type: 'string', required: true } as const
const priority = { type: 'string', enum: PRIORITIES } as const
const all = { type: 'boolean', description: 'Include other projects' } as const

const asData = (task: Task): object => ({ note: DATA_NOTE, ...wholeTask(task) })

const output = {
  schema: { type: 'json' },
  render: (_args: unknown, value: unknown) => [{ type: 'text', text: quote(value) }],
} as const

export function registerTools(
  feature: Feature,
  deskOf: (session: Session | undefined, signal: AbortSignal) => Desk,
  importProblems: () => string[],
): void {
  const desk = (exec: ToolExecution): Desk => deskOf(exec.agent?.session, exec.signal)
  const tools = [
    defineTool({
      name: 'task_push',
      description: 'Add a task to the queue that sessions, subagents and the user share.',
      parameters: {
        title: { ...limited('title'), required: true },
        description: limited('description'),
        priority,
        tags: texts(`Max ${LIMITS.tags}, of ${LIMITS.tag} chars`),
        dependsOn: texts('Ids of tasks that must be done first'),
      },
      output,
      execute: async ({ title, description, priority, tags, dependsOn }, exec: ToolExecution) =>
        wholeTask(await desk(exec).push({ title, description, priority, tags, dependsOn })),
    }),
    defineTool({
      name: 'task_list',
      description: "List this project's shared tasks in brief, newest first, or fetch one in full by id.",
      parameters: {
        id: { type: 'string' },
        status: { type: 'string', enum: STATUSES },
        priority,
        tags: texts('Any of these'),
        search: text('Words to find'),
        limit: { type: 'integer', description: `Default 20, max ${MOST_TASKS}` },
        offset: { type: 'integer' },
        all,
      },
      output,
      async execute({ id, status, priority, tags, search, limit = 20, offset = 0, all = false }, exec: ToolExecution) {
        if (id) {
          const { task, history } = await desk(exec).details(id)
          const refusedResults = history.filter(({ action }) => action === 'result-refused').slice(-3)
          return { note: DATA_NOTE, total: 1, tasks: [{ ...wholeTask(task), ...present({ refusedResults }) }] }
        }
        const page = { limit: Math.min(limit, MOST_TASKS), offset, scope: all ? 'all' : undefined } as const
        const { tasks, total, elsewhere } = await desk(exec).list({ status, priority, tags, search, ...page })
        const end = offset + tasks.length
        return {
          ...present({ note: tasks.length && DATA_NOTE, warnings: importProblems() }),
          total,
          ...present({ nextOffset: end < total && end, inOtherProjects: elsewhere }),
          tasks: tasks.map((task) => briefTask(task, all)),
        }
      },
    }),
    defineTool({
      name: 'task_claim',
      description: 'Claim an open or stale task before working on it. Without id, claims the most urgent ready one.',
      parameters: { id: { type: 'string' } },
      output,
      execute: async ({ id }, exec: ToolExecution) => asData(await desk(exec).claim(id || undefined)),
    }),
    defineTool({
      name: 'task_done',
      description: 'Finish an open task, or one claimed by you, your parent or your subagent.',
      parameters: { id: taskId, result: { ...limited('result'), required: true } },
      output,
      execute: async ({ id, result }, exec: ToolExecution) => asData(await desk(exec).finish(id, result)),
    }),
    defineTool({
      name: 'task_cancel',
      description: 'Return a task you claimed to the queue, or delete an open one.',
      parameters: { id: taskId },
      output,
      execute: async ({ id }, exec: ToolExecution) => asData(await desk(exec).cancel(id)),
    }),
    defineTool({
      name: 'handoff_write',
      description: "Leave progress, decisions and next steps for later sessions. Replaces this session's last handoff.",
      parameters: { summary: { ...limited('summary'), required: true } },
      output,
      execute: ({ summary }, exec: ToolExecution) => desk(exec).writeHandoff(summary),
    }),
    defineTool({
      name: 'handoff_read',
      description: "Read this project's handoffs, newest first, or one session's.",
      parameters: {
        sessionId: { type: 'string' },
        limit: { type: 'integer', description: `Default 5, max ${MOST_HANDOFFS}` },
        all,
      },
      output,
      async execute({ sessionId, limit = 5, all }, exec: ToolExecution) {
        const query = { sessionId, limit: Math.min(limit, MOST_HANDOFFS), scope: all ? 'all' : undefined } as const
        const { handoffs, total, elsewhere } = await desk(exec).readHandoffs(query)
        return { ...present({ note: handoffs.length && DATA_NOTE, inOtherProjects: elsewhere }), total, handoffs }
      },
    }),
  ]
  for (const tool of tools) feature.ctx.tools.register(tool)
}
