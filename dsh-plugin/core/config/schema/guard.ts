import * as v from 'valibot'
import { t } from '../../text/index.ts'
import { setting } from '../setting.ts'

const MODES = ['off', 'ask', 'deny'] as const

export const guard = {
  rules: {
    'block-destructive-command': setting({
      schema: v.picklist(MODES),
      default: 'deny',
      doc: () => t('Stops commands that destroy work.'),
      projectMay: (mode, current) => MODES.indexOf(mode) >= MODES.indexOf(current),
    }),
  },
}
