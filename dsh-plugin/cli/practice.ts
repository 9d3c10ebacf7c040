import type { Command } from 'commander'
import { findHomes } from '../core/paths/index.ts'
import type { ImportPlan } from '../core/practice/index.ts'
import { t } from '../core/text/index.ts'
import { jsonCommand, print, type OutputOptions } from './output.ts'

async function confirmed(): Promise<boolean> {
  const { createInterface } = await import('node:readline/promises')
  const terminal = createInterface({ input: process.stdin, output: process.stdout })
  // Ctrl+C and Ctrl+D reject.
  const answer = await terminal.question(`${t('Write these files? [y/N]')} `).catch(() => '')
  terminal.close()
  return /^(y|yes|是)$/i.test(answer.trim())
}

const asJson = ({ plugin, source, skillsFolder, skills, files, leftOut }: ImportPlan, written: boolean) => ({
  plugin,
  source,
  skillsFolder,
  written,
  skills,
  files: files.map(({ path, action }) => ({ path, action })),
  leftOut,
})

export function addPracticeCommands(program: Command): void {
  jsonCommand(program, 'adapt <folder>', t("import a Claude Code plugin's skills, commands, agents and rules"))
    .option('-y, --yes', t('write without asking'))
    .option('--dry-run', t('only show what would be written'))
    .action(async (folder: string, options: OutputOptions & { yes?: boolean; dryRun?: boolean }) => {
      const { loadAdapter } = await import('../core/practice/index.ts')
      const { applyImport, changesOf, describeImport, planImport } = await loadAdapter()
      const plan = planImport(findHomes(), folder)
      if (!options.json) print(options, plan, () => `${describeImport(plan)}\n`)

      const pending = changesOf(plan).length > 0
      const canAsk = pending && !options.json && process.stdin.isTTY
      const write = !options.dryRun && Boolean(options.yes || (canAsk && (await confirmed())))
      const done = write ? applyImport(plan) : plan
      print(options, asJson(done, write), () => {
        if (!pending) return t('Nothing to write.')
        if (write) return t('Files changed: {0}. DSH sees them without a restart.', changesOf(done).length)
        return t('Nothing was written. To write, run it with --yes.')
      })
    })
}
