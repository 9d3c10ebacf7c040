import { config, t } from '@vscode/l10n'

/**
 * `t('Claimed by {0}', name)` translates text for people. Pass a plain string literal, so that the
 * translation test finds it. DSH never loads translations; text built for the model in both the
 * editor and DSH must not go through `t`.
 */
export { t }

export function useTranslations(contents: Record<string, string> | undefined): void {
  if (contents) config({ contents })
}

/** The language tag of the loaded translations, for libraries that bring their own. */
export const language = (): string => t('en-US')
