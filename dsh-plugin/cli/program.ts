// Each command imports its engine when it runs, so that start-up pays for one feature only.
import { Command } from 'commander'
import { bundleVersion } from '../core/paths/index.ts'
import { errorMessage } from '../core/text/index.ts'
import { addBundleCommands } from './bundle.ts'
import { addGuardCommands } from './guard.ts'
import { addHookLogCommands } from './hook-log.ts'
import { addImportsCommands } from './imports.ts'
import { printable, useSystemLanguage } from './output.ts'
import { addPracticeCommands } from './practice.ts'
import { addRelayCommands } from './relay.ts'
import { addSearchCommands } from './search.ts'

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit())
useSystemLanguage()

const program = new Command('bridle').description('DSH Bridle').version(bundleVersion())
addImportsCommands(program)
addGuardCommands(program)
addHookLogCommands(program)
addSearchCommands(program)
addRelayCommands(program)
addPracticeCommands(program)
addBundleCommands(program)

try {
  await program.parseAsync()
} catch (error) {
  console.error(`bridle: ${printable(errorMessage(error))}`)
  process.exitCode = 1
}
