import { readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readStatuses } from '../../../dsh-plugin/core/status/index.ts'
import {
  editFile,
  featureFile,
  linkProgram,
  otherBuild,
  profilePath,
  REAL_PNPM,
  runBridle,
  standInPlugin,
  writeProgram,
} from '../../support/bundle.ts'
import { DSH_01 } from '../../support/dsh.ts'
import { useEditor } from '../../support/editor-suite.ts'
import { waitFor } from '../../support/processes.ts'
import { dialog, startInstall, statusItem } from '../pages/bundle.ts'

const NVM = '.nvm/versions/node/v22.24.0/bin'

// The editor has the PATH of one that was started from the desktop, and a profile that an earlier extension filled.
const suite = useEditor({
  profiles: [],
  env: { PATH: '/usr/bin:/bin' },
  async prepare({ scratch }) {
    await runBridle(scratch, ['install', '--profile', 'headless'], { cli: otherBuild(scratch, 'earlier') })
    linkProgram(process.execPath, join(scratch.home, NVM, 'node'))
    linkProgram(REAL_PNPM, join(scratch.home, '.local/share/pnpm/pnpm'))
  },
})

const row = (name: string | RegExp) => suite.workbench.treeItem(name)
const press = (name: string) => dialog(suite.workbench).getByRole('button', { name }).click()
const clearNotices = () => suite.workbench.execute('notifications.clearAll')

test('the upgrade is offered, and a missing DSH is explained with every place that was tried', async () => {
  const { workbench } = suite
  await statusItem(workbench).getByText('outdated (headless)').waitFor()
  await workbench.notification('Upgrade its bundle in headless').getByRole('button', { name: 'Upgrade' }).click()
  expect(await dialog(workbench).innerText()).toMatch(
    /dsh was not found.*PATH: \/.*~\/\.nvm.*npx cache.*desktop app.*login shell/s,
  )
  await workbench.screenshot('bundle-not-found')
  await press('Cancel')
})

test('with a bare PATH, DSH, Node and pnpm are found in their usual folders and the upgrade is made', async () => {
  const { workbench, dsh } = suite
  linkProgram(DSH_01.program, join(dsh.scratch.home, NVM, 'dsh'))
  await statusItem(workbench).click()
  await row(/^headless: outdated/).hover()
  await row(/^headless: outdated/)
    .getByRole('button', { name: 'Upgrade DSH Bundle' })
    .click()
  await row(/^headless: not running/).waitFor()
  expect(await workbench.notification('installed in headless').innerText()).toContain('The next run loads it')
  await clearNotices()
})

test('an install is cancelled from its notification, and the profile stays without the bundle', async () => {
  const { workbench, dsh } = suite
  const pnpm = join(dsh.scratch.home, '.local/share/pnpm/pnpm')
  renameSync(pnpm, `${pnpm}.real`)
  writeProgram(pnpm, `[ "$1" = add ] && exec sleep 600\nexec "${process.execPath}" "${REAL_PNPM}" "$@"`)
  await startInstall(workbench, ['web'])
  await workbench.notification('Adding the bundle to web').getByRole('button', { name: 'Cancel' }).click()
  await workbench.notification('Cancelled').waitFor()
  renameSync(`${pnpm}.real`, pnpm)
  await row(/^web: not installed/).waitFor()
  expect(readFileSync(profilePath(dsh.scratch, 'web', 'cordis.patch.yml'), 'utf8')).not.toContain('dsh-bridle')
  await clearNotices()
})

test('chosen features are installed in place of an old plugin, and the view follows DSH through a restart and live switches', async () => {
  const { workbench, dsh } = suite
  dsh.plugin('web', 'add', standInPlugin(dsh.scratch, 'dsh-task-relay', 'task-relay'))
  await startInstall(workbench, ['web'], ['Guard', 'Imports', 'Task relay'])
  await dialog(workbench).getByText('dsh-task-relay does the job of').waitFor()
  await workbench.screenshot('bundle-replace')
  await press('Disable and Carry Over')
  await statusItem(workbench).getByText('restart needed (web)').waitFor()
  await workbench.notification('installed in web').waitFor()
  await clearNotices()

  const web = await dsh.web()
  await workbench.notification('now active in web').waitFor()
  const running = () => readStatuses(dsh.scratch.homes).find(({ endedAt }) => !endedAt)
  expect(running()!.features.search).toEqual({ state: 'off' })
  await row(/^web: active/).click()
  await row(/^Search \(web\)/)
    .getByRole('checkbox')
    .click()
  await waitFor('search to start', () => running()?.features.search?.state === 'active')

  await workbench.execute('bridle.bundle.disable', 'web')
  await waitFor('the bundle to stop', () => !running())
  await row(/^web: disabled/).waitFor()
  await workbench.execute('bridle.bundle.enable', 'web')
  await row(/^web: active/).waitFor()
  await web.stop()
  await row(/^web: not running/).click()
  await clearNotices()
})

test('a feature that failed in a finished headless run is shown with its reason', async () => {
  const { workbench, dsh } = suite
  const file = profilePath(dsh.scratch, 'headless', 'node_modules/dsh-bridle', featureFile('relay'))
  editFile(file, () => 'throw new Error("relay.db is locked")')
  await dsh.headless('Hello')
  await workbench.notification('Task relay failed: relay.db is locked').waitFor()
  expect(await statusItem(workbench).innerText()).toContain('failed (headless)')
  await row(/^Task relay \(headless\) relay.db is locked/).waitFor()
  for (const theme of ['light', 'contrast', 'dark'] as const) {
    await workbench.theme(theme)
    await workbench.screenshot(`bundle-view-${theme}`)
  }
  await clearNotices()
})

test('the doctor opens a report that names the failure, and copies it', async () => {
  const { workbench, dsh } = suite
  await workbench.page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await workbench.command('Bridle: Run Doctor')
  await workbench.notification('Problems found').waitFor()
  await workbench.screenshot('bundle-doctor')
  await workbench.notification('Problems found').getByRole('button', { name: 'Copy Report' }).click()
  const copied = () => workbench.inHost((vscode) => vscode.env.clipboard.readText())
  await expect.poll(copied).toMatch(/\[NOT MET\] Boot: Task relay failed: relay.db is locked/)
  expect(await copied()).not.toContain(dsh.scratch.home)
})

test('an uninstall asks first', async () => {
  const { workbench, dsh } = suite
  await workbench.command('Bridle: Uninstall DSH Bundle')
  await workbench.pick('headless')
  await press('Uninstall')
  await row(/^headless: not installed/).waitFor()
  expect(readFileSync(profilePath(dsh.scratch, 'headless', 'package.json'), 'utf8')).not.toContain('dsh-bridle')
})
