export const showTasks = (workbench) => workbench.execute('bridle.tasks.focus')

export async function claimInSidebar(workbench, title) {
  const row = workbench.treeItem(title)
  await row.hover()
  await row.getByRole('button', { name: 'Claim' }).click()
  await row.filter({ hasText: 'user' }).waitFor()
}
