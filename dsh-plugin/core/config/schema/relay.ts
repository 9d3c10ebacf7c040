import * as v from 'valibot'
import { t } from '../../text/index.ts'
import { setting } from '../setting.ts'

export const relay = {
  root: setting({
    schema: v.string(),
    default: '',
    doc: () => t('The folder of relay.db. Empty means task-relay in the DSH home.'),
  }),
  leaseMinutes: setting({
    schema: v.pipe(v.number(), v.minValue(0.01), v.maxValue(10_080)),
    default: 30,
    doc: () => t("How many idle minutes make an agent's claim stale, so that others may take the task."),
  }),
  briefing: setting({
    schema: v.boolean(),
    default: true,
    doc: () => t('Tell each new session the latest handoff and the number of ready tasks in its project.'),
  }),
}
