// The demo project and what its scripted agent does. The main-job test and `npm start` share them.
import type { Dsh } from './dsh.ts'
import { bash, call, type Step } from './model.ts'

export const TASK_TITLE = 'Add retries to the payment client'

export const DEMO_FILES = {
  'AGENTS.md':
    '# Shop\n\nRead @docs/architecture.md before you change the code.\n\nRelease steps are in @docs/releasing.md\n',
  'docs/architecture.md': `# Architecture\n\nOrders flow from the cart to the payment client. 金额一律以分为单位。\n\nCode follows @style.md\n\n## Rules\n\n${Array.from({ length: 60 }, (_, index) => `- Service ${index + 1} owns its tables and talks to others through events.\n`).join('')}`,
  'docs/style.md': '# Style\n\nSmall files, plain functions, no default exports.\n',
  'src/cart.ts': 'export const total = (cents: number[]) => cents.reduce((sum, price) => sum + price, 0)\n',
  'src/payment-client.ts':
    "export const charge = (cents: number) => fetch('/charge', { method: 'POST', body: String(cents) })\n",
}

/** `whileTaskIsOpen` runs between the agent's push and its claim. */
export function storySteps(whileTaskIsOpen: (id: string) => unknown): Step[] {
  return [
    call('task_push', { title: TASK_TITLE }),
    async ({ toolResults }) => {
      const [id] = /T\d+-\d+/.exec(toolResults.at(-1)!)!
      await whileTaskIsOpen(id)
      return call('task_claim', { id })
    },
    call('everything_search', { query: 'payment' }),
    // Harmless if the guard failed: the project is a scratch copy.
    bash('git reset --hard'),
    'The task is yours, and I left the working tree alone.',
  ]
}

/** Plays the story with the person's part done from the command line, and leaves tasks for them to try. */
export async function playDemo(dsh: Dsh): Promise<void> {
  function claim(id: string) {
    const { status, stderr } = dsh.scratch.bridle(['task', 'claim', id])
    if (status !== 0) throw new Error(stderr)
  }
  dsh.model.play(
    ...storySteps(claim).toSpliced(
      -1,
      0,
      call('task_push', { title: 'Write docs/releasing.md', priority: 'high' }),
      call('task_push', { title: '购物车金额四舍五入的测试' }),
      call('handoff_write', { summary: 'Retries are with you. The release notes and the cart tests are open.' }),
    ),
  )
  await dsh.headless('Tidy the payment code')
}
