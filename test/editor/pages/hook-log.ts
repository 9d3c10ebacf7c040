/** Opens the newest session's log, and returns the text of its first denial. */
export async function findDenial(workbench) {
  await workbench.command('Bridle: Open Hook Log')
  await workbench.pick('session')
  return workbench.webview().getByRole('row').filter({ hasText: 'deny' }).first().innerText()
}
