import * as v from 'valibot'
import { t } from '../../text/index.ts'
import { setting } from '../setting.ts'

const count = v.pipe(v.number(), v.integer(), v.minValue(0))
const onlyLower = (value: number, current: number): boolean => value <= current

export const imports = {
  maxDepth: setting({
    schema: count,
    default: 5,
    doc: () => t('How many hops of imports load.'),
    projectMay: onlyLower,
  }),
  maxFileBytes: setting({
    schema: count,
    default: 65_536,
    doc: () => t('A longer file is cut.'),
    projectMay: onlyLower,
  }),
  maxTotalBytes: setting({
    schema: count,
    default: 131_072,
    doc: () => t('The budget for all imported files.'),
    projectMay: onlyLower,
  }),
}
