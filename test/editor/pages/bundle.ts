export async function installBundleInto(workbench, profile) {
  await workbench.command('Bridle: Install DSH Bundle')
  await workbench.pick(profile)
  await workbench.notification(/installed/).waitFor()
}
