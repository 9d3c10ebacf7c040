import { InvalidArgumentError, Option, type Command } from 'commander'
import { t } from '../core/text/index.ts'
import { jsonCommand } from './output.ts'

function seconds(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 86_400)) throw new InvalidArgumentError(t('Give a number of seconds.'))
  return Number(text)
}

const MODES = ['summary', 'raw', 'follow', 'audit']
const mode = (name: string, description: string): Option =>
  new Option(`--${name}`, description).conflicts(MODES.filter((other) => other !== name))

export function addHookLogCommands(program: Command): void {
  jsonCommand(program, 'log <path>', t('show the hook decisions in a session log or folder'))
    .addOption(mode('summary', t('decisions, exit codes and durations for each hook')))
    .addOption(mode('raw', t('the records behind the timeline, with credentials masked')))
    .addOption(mode('follow', t('keep printing as the log grows')))
    .addOption(mode('audit', t("what today's guard would have stopped; takes a folder of many sessions too")))
    .action(async (path, options) => (await import('./hook-log/log.ts')).showLog(path, options))

  jsonCommand(program, 'replay <path> [call-id]', t('feed a recorded tool call (by default the last) to a hook'))
    .requiredOption('--hook <command>', t('the hook command, run in the current folder'))
    .addOption(
      new Option('--point <name>', t('the hook point')).choices(['PreToolUse', 'PostToolUse']).default('PreToolUse'),
    )
    .addOption(
      new Option('--dialect <name>', t('whose payload to send'))
        .choices(['claude-code', 'codex'])
        .default('claude-code'),
    )
    .option('--timeout <seconds>', t('end the hook after this long'), seconds, 60)
    .action(async (path, callId, options) => (await import('./hook-log/replay.ts')).replay(path, callId, options))
}
