export const logRows = (workbench) => workbench.webview().locator('[role=rowgroup] [role=row]')

/** Opens the newest session's log, and returns the text of its first denial. */
export async function findDenial(workbench) {
  await workbench.command('Bridle: Open Hook Log')
  await workbench.pick(/\d denied/)
  const denial = logRows(workbench).filter({ hasText: 'deny' }).first()
  await denial.click()
  await workbench.webview().getByRole('heading', { name: 'Arguments' }).waitFor()
  return denial.innerText()
}
