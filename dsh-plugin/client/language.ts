import { useEffect, useState } from 'preact/hooks'
import type { Bilingual } from '../core/practice/index.ts'
import { useTranslations as loadTranslations } from '../core/text/index.ts'

// Set by the build.
declare const CHINESE: Record<string, string>

/** DSH keeps `<html lang>` at its language. */
const language = (): keyof Bilingual => (/^(zh|$)/i.test(document.documentElement.lang) ? 'zh' : 'en')

export const inLanguage = (text: Bilingual): string => text[language()]

/** Makes `t` follow DSH's language, and renders again when that changes. */
export function useLanguage(): void {
  const [, setLanguage] = useState(language)
  useEffect(() => {
    const observer = new MutationObserver(() => setLanguage(language))
    observer.observe(document.documentElement, { attributeFilter: ['lang'] })
    return () => observer.disconnect()
  }, [])
  loadTranslations(language() === 'zh' ? CHINESE : {})
}
