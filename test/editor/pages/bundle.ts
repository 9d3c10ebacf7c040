/** Leaves only the rows that match `names` ticked in a multiple choice, and accepts it. */
async function tickOnly(workbench, placeholder, names?: string[]) {
  await workbench.page.getByPlaceholder(placeholder).waitFor()
  await workbench.picks.first().waitFor()
  for (const row of names ? await workbench.picks.all() : []) {
    const box = row.getByRole('checkbox').first()
    const label = await row.locator('.label-name').first().innerText()
    if ((await box.isChecked()) !== names!.includes(label)) await box.click()
  }
  await workbench.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click()
}

export async function startInstall(workbench, profiles: string[], features?: string[]) {
  await workbench.command('Bridle: Install DSH Bundle')
  await tickOnly(workbench, 'Choose the DSH profiles', profiles)
  await workbench.page.getByPlaceholder('Choose the features').waitFor()
  await workbench.screenshot('bundle-features')
  await tickOnly(workbench, 'Choose the features', features)
}

export async function installBundleInto(workbench, profile) {
  await startInstall(workbench, [profile])
  await workbench.notification(`The bundle is installed in ${profile}`).waitFor({ timeout: 120_000 })
}

export const statusItem = (workbench) => workbench.page.locator('.statusbar-item').filter({ hasText: 'Bridle:' })
export const dialog = (workbench) => workbench.page.locator('.monaco-dialog-box')
