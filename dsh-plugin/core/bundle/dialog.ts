// How the engine talks to a person, through the editor or the command line.
import { BridleError, t } from '../text/index.ts'

export interface Check {
  state: 'met' | 'not-met' | 'unknown'
  label: string
  /** The finding, and then any further lines. */
  lines: string[]
}

export interface Question {
  kind: 'fetch-pnpm' | 'replace' | 'downgrade' | 'quit-desktop'
  text: string
  /** The label of the button that agrees. */
  action: string
}

export interface Dialog {
  progress(step: string): void
  report(checks: Check[]): void
  confirm(question: Question): Promise<boolean>
}

export const check = (state: Check['state'], label: string, ...lines: string[]): Check => ({ state, label, lines })

export function formatCheck({ state, label, lines }: Check): string {
  const verdict = { met: t('met'), 'not-met': t('NOT MET'), unknown: t('unknown') }[state]
  return `[${verdict}] ${label}: ${lines.join('\n').replaceAll('\n', '\n    ')}`
}

export async function requireConsent(dialog: Dialog, question: Question): Promise<void> {
  if (!(await dialog.confirm(question))) throw new BridleError('declined', t('Nothing was changed.'))
}
