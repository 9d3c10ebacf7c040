export async function typeInQuickOpen(workbench, query, expectedName) {
  await workbench.command('Bridle: Everything Quick Open')
  await workbench.input.and(workbench.page.locator(':not([aria-label*="command"])')).waitFor()
  await workbench.input.fill(query)
  await workbench.picks.filter({ hasText: expectedName }).first().waitFor()
}
