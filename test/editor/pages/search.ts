export async function openQuickOpen(workbench) {
  await workbench.command('Bridle: Everything Quick Open')
  await workbench.page.getByPlaceholder('File name, dir/name').waitFor()
}

export async function typeInQuickOpen(workbench, query, expectedName) {
  await openQuickOpen(workbench)
  await workbench.input.fill(query)
  await workbench.picks.filter({ hasText: expectedName }).first().waitFor()
}
