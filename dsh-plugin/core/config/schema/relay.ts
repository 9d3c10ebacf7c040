import * as v from 'valibot'
import { t } from '../../text/index.ts'
import { setting } from '../setting.ts'

export const relay = {
  root: setting({
    schema: v.string(),
    default: '',
    doc: () => t('The folder of relay.db. Empty means task-relay in the DSH home.'),
  }),
}
