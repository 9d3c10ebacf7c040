import type { StateKind } from '../../dsh-plugin/core/bundle/index.ts'

/** Each state's icon and weight, with the one that most needs the user first. */
export const LOOKS: Record<StateKind, { icon: string; color?: string; alarm?: 'error' | 'warning' }> = {
  failed: { icon: 'error', color: 'errorForeground', alarm: 'error' },
  changing: { icon: 'sync' },
  outdated: { icon: 'arrow-circle-up', color: 'list.warningForeground', alarm: 'warning' },
  'restart-needed': { icon: 'debug-restart', color: 'list.warningForeground', alarm: 'warning' },
  disabled: { icon: 'circle-slash' },
  active: { icon: 'pass-filled', color: 'testing.iconPassed' },
  'not-running': { icon: 'pass' },
  'not-installed': { icon: 'circle-large-outline', color: 'disabledForeground' },
}
