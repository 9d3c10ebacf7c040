import type { Command } from 'commander'
import { t } from '../core/text/index.ts'
import type { BundleOptions } from './bundle-actions.ts'
import { jsonCommand } from './output.ts'

const actions = () => import('./bundle-actions.ts')
const list = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(',').map((item) => item.trim()),
]

export function addBundleCommands(program: Command): void {
  const bundleCommand = (name: string, description: string, profileHelp: string): Command =>
    jsonCommand(program, name, description)
      .option('--profile <names>', profileHelp, list)
      .option('--dsh <path>', t('the dsh program, when it is not found by itself'))
      .option('--pnpm <path>', t('the pnpm program, when it is not found by itself'))
  const yesHelp = t('agree to fetch pnpm and to disable replaced plugins; the desktop app is closed')

  bundleCommand(
    'install',
    t('install or upgrade the bundle in DSH profiles'),
    t('profiles, with commas between (default: web)'),
  )
    .option('--features <names>', t('only these of guard, cards, imports, relay, search, practice'), list)
    .option('-y, --yes', yesHelp)
    .option('--allow-downgrade', t('replace a newer bundle'))
    .action(async (options: BundleOptions) => (await actions()).install(options))
  bundleCommand(
    'uninstall',
    t('remove the bundle; tasks, settings and sessions stay'),
    t('profiles, with commas between (default: web)'),
  )
    .option('-y, --yes', yesHelp)
    .action(async (options: BundleOptions) => (await actions()).uninstall(options))
  bundleCommand(
    'doctor',
    t('check DSH, the bundle, settings, tasks and search'),
    t('profiles, with commas between (default: those with the bundle)'),
  ).action(async (options: BundleOptions) => (await actions()).doctor(options))
}
