import * as v from 'valibot'
import { t } from '../../text/index.ts'
import { setting } from '../setting.ts'

export const cards = {
  off: setting({
    schema: v.array(v.string()),
    default: [],
    doc: () => t('The cards that are never shown, by name.'),
  }),
  debounceSeconds: setting({
    schema: v.pipe(v.number(), v.minValue(0)),
    default: 120,
    doc: () => t('The least time between two showings of a card to one agent, unless the card sets its own.'),
  }),
}
