export const showTasks = (workbench) => workbench.execute('bridle.tasks.focus')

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
