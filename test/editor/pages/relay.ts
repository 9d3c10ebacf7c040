import { waitFor } from '../../support/processes.ts'

export const showTasks = (workbench) => workbench.execute('bridle.tasks.focus')

/** Rows that do not fit are not drawn, so the other views are folded. */
export async function showOnlyTasks(workbench) {
  await showTasks(workbench)
  for (const title of ['Sessions', 'Rules', 'Bundle'])
    await workbench.page.locator('.sidebar .pane-header').filter({ hasText: title }).press('ArrowLeft')
}

const tree = (workbench) => workbench.page.getByRole('tree', { name: /^Tasks/ })

export const taskRow = (workbench, title) => tree(workbench).getByRole('treeitem', { name: title })

/** The labels of the visible rows, under the label of their group. */
export const shownGroups = (workbench) =>
  tree(workbench)
    .getByRole('treeitem')
    .evaluateAll((rows) => {
      const groups = {}
      let group
      for (const row of rows.sort((a, b) => a.dataset.index - b.dataset.index)) {
        const label = row.querySelector('.label-name').textContent
        if (row.ariaLevel === '1') groups[label] = group = []
        else group?.push(label)
      }
      return groups
    })

export async function clickInline(workbench, title, action) {
  const row = taskRow(workbench, title)
  await row.hover()
  await row.getByRole('button', { name: action }).click()
}

export async function chooseFromMenu(workbench, title, action) {
  await taskRow(workbench, title).click({ button: 'right' })
  // A menu ignores clicks for a moment after it opens; keys work at once.
  await workbench.page.getByRole('menuitem', { name: action }).hover()
  await workbench.page.keyboard.press('Enter')
}

export async function answer(workbench, text) {
  await workbench.input.fill(text)
  await workbench.input.press('Enter')
}

export async function claimInSidebar(workbench, title) {
  await clickInline(workbench, title, 'Claim')
  await taskRow(workbench, title).filter({ hasText: 'user' }).waitFor()
}

export async function choosePath(workbench, path) {
  await workbench.typePath(path)
  await workbench.acceptDialog()
}

export const scrollTo = (workbench, row) =>
  waitFor('a row to scroll into view', async () => (await workbench.page.mouse.wheel(0, 400), row.isVisible()))

export const confirmPicks = (workbench) =>
  workbench.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click()
