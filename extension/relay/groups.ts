import { stageLabel, type TaskQuery } from '../../dsh-plugin/core/relay/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { workspaceProjects, type Board } from './board.ts'
import { actionNode, groupNode, handoffNode, taskNode, type Node } from './nodes.ts'

const taskGroups = (): { key: string; label: string; query: TaskQuery }[] => [
  { key: 'mine', label: t('Mine'), query: { status: 'claimed', mine: true } },
  { key: 'ready', label: stageLabel('ready'), query: { status: 'open', blocked: false } },
  { key: 'claimed', label: stageLabel('claimed'), query: { status: 'claimed', mine: false } },
  { key: 'blocked', label: stageLabel('blocked'), query: { status: 'open', blocked: true } },
  { key: 'done', label: stageLabel('done'), query: { status: 'done', order: 'finished' } },
]

/** The whole tree, with at most `limitOf` rows in each group. No rows at all brings up the welcome view. */
export async function readGroups(board: Board, limitOf: (group: string) => number): Promise<Node[]> {
  const desk = board.desk()
  const filter = { scope: board.scope(), search: board.search }
  const groups = taskGroups()
  const pages = await desk.lists(
    groups.map(({ key, query }) => ({ order: 'urgent', ...filter, ...query, limit: limitOf(key) })),
  )
  const handoffs = await desk.readHandoffs({ ...filter, limit: limitOf('handoffs') })
  const elsewhere = pages.reduce((sum, page) => sum + page.elsewhere, handoffs.elsewhere)
  if (!elsewhere && !board.search && [...pages, handoffs].every(({ total }) => !total)) return []

  const projects = workspaceProjects()
  const home = projects.length > 1 ? undefined : (projects[0] ?? null)
  const others = t('{0} more in other projects', elsewhere)
  return [
    ...groups.map(({ key, label }, index) => {
      const { tasks, total } = pages[index]!
      const rows = tasks.map((task) => taskNode(task, key, home))
      return groupNode(key, label, total, rows, key === 'done')
    }),
    groupNode(
      'handoffs',
      t('Handoffs'),
      handoffs.total,
      handoffs.handoffs.map((handoff) => handoffNode(handoff, home)),
      false,
    ),
    ...(elsewhere ? [actionNode('elsewhere', others, 'globe', 'bridle.relay.showAllProjects')] : []),
  ]
}
