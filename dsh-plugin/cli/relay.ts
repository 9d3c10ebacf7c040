import type { Command } from 'commander'
import { resolve } from 'node:path'
import type { Desk, Priority, Relay, Status, Task } from '../core/relay/index.ts'
import { findHomes } from '../core/paths/index.ts'
import { t } from '../core/text/index.ts'
import { jsonCommand, print, printable, type OutputOptions } from './output.ts'

interface Options extends OutputOptions {
  as?: string
  root?: string
  title?: string
  description?: string
  priority?: Priority
  tags?: string
  dependsOn?: string
  project?: string | false
  status?: Status
  search?: string
  session?: string
  limit?: number
  offset?: number
  all?: boolean
  force?: boolean
  result: string
}

type Engine = typeof import('../core/relay/index.ts')
type Printers = typeof import('./relay-output.ts')
type Context = { desk: Desk; relay: Relay; options: Options; engine: Engine; show: Printers }

/** An action that runs with the queue open. Its first argument is the command's own, if it has one. */
const withQueue = (run: (argument: string, context: Context) => Promise<void>) =>
  async function (this: Command): Promise<void> {
    const options = this.opts<Options>()
    const [engine, show] = await Promise.all([import('../core/relay/index.ts'), import('./relay-output.ts')])
    const homes = findHomes()
    const root = options.root && (options.root.startsWith('~') ? options.root : resolve(options.root))
    const relay = engine.openRelay(homes, engine.relayRoot(homes, root))
    const desk = relay.as({ name: options.as?.trim() || engine.USER, project: engine.projectOf(process.cwd()) })
    try {
      await run(this.args[0]!, { desk, relay, options, engine, show })
    } finally {
      for (const problem of relay.importProblems()) console.error(`bridle: ${printable(problem)}`)
      relay.close()
    }
  }

const printingTask = (change: (argument: string, context: Context) => Promise<Task>) =>
  withQueue(async (argument, context) => {
    const task = await change(argument, context)
    print(context.options, task, () => context.show.taskLine(task))
  })

function givenFields({ options: { description, priority, tags, dependsOn }, engine }: Context) {
  const list = (text?: string) => (text === undefined ? undefined : engine.splitList(text))
  return { description, priority, tags: list(tags), dependsOn: list(dependsOn) }
}

async function edit(id: string, context: Context): Promise<Task> {
  const { title, project: folder } = context.options
  const project = folder === false ? null : folder && context.engine.projectOf(resolve(folder))
  if (folder && !project) throw new Error(t('{0} is not inside a git repository.', folder))
  return context.desk.edit(id, { ...givenFields(context), title, project })
}

async function list(_: string, context: Context): Promise<void> {
  const { status, priority, search, limit, offset = 0, all } = context.options
  const { tags } = givenFields(context)
  const page = await context.desk.list({
    status,
    priority,
    tags,
    search,
    limit,
    offset,
    scope: all ? 'all' : undefined,
  })
  print(context.options, page.tasks, () => context.show.taskPage(page, !!all))
}

async function release(id: string, { desk, options }: Context): Promise<Task> {
  const holder = options.force ? (await desk.details(id)).task.claimedBy : null
  return desk.release(id, holder ?? undefined)
}

async function exportTo(file: string | undefined, { desk, relay }: Context): Promise<void> {
  if (file) await relay.exportFile(file)
  else process.stdout.write(await desk.export())
}

export function addRelayCommands(program: Command): void {
  const task = program.command('task').description(t('work with the task queue'))
  const command = (usage: string, description: string): Command =>
    jsonCommand(task, usage, description)
      .option('--as <name>', t('act under this name (default: user)'))
      .option('--root <folder>', t("use the queue in this folder, such as a profile's own"))
  const withLabels = (to: Command): Command =>
    to.option('--priority <level>', 'low, normal, high, urgent').option('--tags <a,b>', t('tags, separated by commas'))
  const withFields = (to: Command): Command =>
    withLabels(to)
      .option('--description <text>', t('what is to be done'))
      .option('--depends-on <ids>', t('tasks that must be done first, separated by commas'))
  const listing = (to: Command): Command =>
    to
      .option('--search <words>', t('only those that hold all these words'))
      .option('--limit <n>', t('show at most this many'), Number)
      .option('--all', t('include other projects'))

  withFields(command('push <title>', t('add a task to this project'))).action(
    printingTask((title, context) => context.desk.push({ title, ...givenFields(context) })),
  )
  listing(withLabels(command('list', t('list tasks, newest first'))))
    .option('--status <status>', 'open, claimed, done, deleted')
    .option('--offset <n>', t('skip this many'), Number)
    .action(withQueue(list))
  command('show <id>', t('show a task and its history')).action(
    withQueue(async (id, { desk, options, show }) => {
      const details = await desk.details(id)
      print(options, { ...details.task, history: details.history }, () => show.taskDetails(details))
    }),
  )
  command('claim [id]', t('claim a task; without an id, the most urgent ready one')).action(
    printingTask((id, { desk }) => desk.claim(id)),
  )
  command('done <id>', t('finish a task'))
    .requiredOption('--result <text>', t('what came of it'))
    .action(printingTask((id, { desk, options }) => desk.finish(id, options.result)))
  command('cancel <id>', t('release your claim, or delete an open task')).action(
    printingTask((id, { desk }) => desk.cancel(id)),
  )
  command('release <id>', t('return a claimed task to the queue'))
    .option('--force', t("end someone else's claim"))
    .action(printingTask(release))
  withFields(command('edit <id>', t('change a task')))
    .option('--title <text>', t('the new title'))
    .option('--project <folder>', t('move it to the repository that holds this folder'))
    .option('--no-project', t('take it out of its project'))
    .action(printingTask(edit))
  command('delete <id>', t('delete a task')).action(printingTask((id, { desk }) => desk.delete(id)))
  command('restore <id>', t('bring a deleted task back')).action(printingTask((id, { desk }) => desk.restore(id)))
  command('reopen <id>', t('open a finished task again')).action(printingTask((id, { desk }) => desk.reopen(id)))
  command('handoff <summary>', t('write your handoff for this project')).action(
    withQueue(async (summary, { desk, options, show }) => {
      const handoff = await desk.writeHandoff(summary)
      print(options, handoff, () => show.handoffList([handoff]))
    }),
  )
  listing(command('handoffs', t('read handoffs, newest first')))
    .option('--session <id>', t("only this session's"))
    .action(
      withQueue(async (_, { desk, options, show }) => {
        const { session: sessionId, search, limit, all } = options
        const { handoffs } = await desk.readHandoffs({ sessionId, search, limit, scope: all ? 'all' : undefined })
        print(options, handoffs, () => show.handoffList(handoffs))
      }),
    )
  command('import <file>', t('add the tasks and handoffs of a queue.json')).action(
    withQueue(async (file, { relay, options }) => {
      const added = await relay.importFile(file)
      print(options, added, () => t('Imported. New tasks: {0}. New handoffs: {1}.', added.tasks, added.handoffs))
    }),
  )
  command('export [file]', t('write the whole queue in the format of queue.json')).action(withQueue(exportTo))
}
