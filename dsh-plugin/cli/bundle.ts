import type { Command } from 'commander'
import { findHomes } from '../core/paths/index.ts'
import { jsonCommand, print, type OutputOptions } from './output.ts'

export function addBundleCommands(program: Command): void {
  jsonCommand(program, 'install', 'install the bundle into a DSH profile')
    .option('--profile <name>', 'the profile', 'web')
    .action(async (options: OutputOptions & { profile: string }) => {
      const { installBundle } = await import('../core/bundle/index.ts')
      await installBundle(findHomes(), options.profile)
      print(options, { profile: options.profile }, () => `Installed in ${options.profile}.`)
    })
}
