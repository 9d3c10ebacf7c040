import { t } from './translate.ts'

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`
  const [size, unit] = bytes < 1024 ** 2 ? [bytes / 1024, 'KiB'] : [bytes / 1024 ** 2, 'MiB']
  return `${Number(size.toFixed(1))} ${unit}`
}

export function formatAge(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000)
  if (minutes < 1) return t('just now')
  if (minutes < 60) return t('{0} min ago', minutes)
  return minutes < 48 * 60 ? t('{0} h ago', Math.floor(minutes / 60)) : t('{0} days ago', Math.floor(minutes / 1440))
}
