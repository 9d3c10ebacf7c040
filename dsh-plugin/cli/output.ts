import type { Command } from 'commander'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { bundleRoot } from '../core/paths/index.ts'
import { t, useTranslations } from '../core/text/index.ts'

export interface OutputOptions {
  json?: boolean
}

/** A subcommand that takes `--json`. */
export const jsonCommand = (parent: Command, usage: string, description: string): Command =>
  parent.command(usage).description(description).option('--json', t('print JSON'))

/** Text from files, logs and tasks must not drive the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD')

export function print({ json }: OutputOptions, value: unknown, forPeople: () => string): void {
  const text = json ? JSON.stringify(value) : printable(forPeople())
  if (text) process.stdout.write(`${text}\n`)
}

/** People get their own language; `--json` output is the same everywhere. */
export function useSystemLanguage(): void {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env
  const locale =
    LC_ALL || LC_MESSAGES || LANG || (process.platform === 'win32' ? new Intl.Collator().resolvedOptions().locale : '')
  if (locale.startsWith('zh') && !process.argv.includes('--json'))
    useTranslations(JSON.parse(readFileSync(join(bundleRoot, 'dist/l10n/bundle.l10n.zh-cn.json'), 'utf8')))
}
