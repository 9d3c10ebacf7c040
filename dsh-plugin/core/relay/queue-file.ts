// Reads queue.json, the file of dsh-task-relay.
import { readFileSync, statSync } from 'node:fs'
import * as v from 'valibot'
import { BridleError, decodeText, errorCode, errorMessage, formatBytes, t } from '../text/index.ts'
import { PRIORITIES, STATUSES } from './format.ts'

/** About 160,000 tasks. Parsing twice that much needs more than 512 MB. */
const MAX_BYTES = 100 * 1024 ** 2

const time = v.pipe(
  v.string(),
  v.check(
    (text) => /^\d{4}-\d\d-\d\d[T ].+(Z|[+-]\d\d:?\d\d)$/.test(text) && !Number.isNaN(Date.parse(text)),
    () => t('expected a time such as 2027-01-31T09:00:00.000Z'),
  ),
)
// An id reaches the command line of "Run in DSH".
const id = v.pipe(
  v.string(),
  v.regex(/^\w[\w.-]{0,99}$/, () => t('an id has only letters, digits, "_", "." and "-"')),
)
const count = v.nullish(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 48)), 0)

const task = v.pipe(
  v.object({
    title: v.string(),
    description: v.nullish(v.string(), ''),
    priority: v.nullish(v.picklist(PRIORITIES), 'normal'),
    status: v.picklist(STATUSES),
    sourceSession: v.nullish(v.string(), 'unknown'),
    claimedBy: v.nullish(v.string(), null),
    claimedAt: v.nullish(time, null),
    doneAt: v.nullish(time, null),
    result: v.nullish(v.string(), null),
    tags: v.nullish(v.array(v.string()), []),
    id,
    createdAt: time,
    dependsOn: v.optional(v.array(id)),
  }),
  v.check(
    ({ status, claimedBy }) => status !== 'claimed' || claimedBy !== null,
    () => t('a claimed task needs claimedBy'),
  ),
)
const handoff = v.object({ sessionId: v.string(), summary: v.string(), openTasks: count, updatedAt: time })

/** A map keeps keys such as `__proto__`, which a record would drop. */
const keyed = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(
    v.custom<object>(
      (value) => typeof value === 'object' && value !== null,
      () => t('expected an object'),
    ),
    v.transform((value) => new Map<string, unknown>(Object.entries(value))),
    v.map(v.string(), item),
  )

const queue = v.object({
  tasks: v.pipe(
    keyed(task),
    v.check(
      (tasks) => new Set([...tasks.values()].map(({ id }) => id)).size === tasks.size,
      () => t('each task needs its own id'),
    ),
  ),
  orderedIds: v.nullish(v.array(v.string()), []),
  handoffs: v.nullish(keyed(handoff), {}),
  counter: count,
})

export type QueueFile = v.InferOutput<typeof queue>
export type FileTask = v.InferOutput<typeof task>

export const brokenQueueFile = (file: string, cause: unknown): BridleError =>
  new BridleError('broken-import', t('{0} was not imported: {1}', file, errorMessage(cause)))

export function readQueueFile(file: string): QueueFile {
  try {
    const stats = statSync(file)
    if (!stats.isFile() || stats.size > MAX_BYTES)
      throw new Error(t('expected a file of at most {0}', formatBytes(MAX_BYTES)))
    const parsed = v.safeParse(queue, JSON.parse(decodeText(readFileSync(file))), { abortEarly: true })
    if (parsed.success) return parsed.output
    const [issue] = parsed.issues
    throw new Error([v.getDotPath(issue), issue.message].filter(Boolean).join(': '))
  } catch (error) {
    const undecodable = errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
    throw brokenQueueFile(file, undecodable ? t('The file is not UTF-8. Save it as UTF-8.') : error)
  }
}
