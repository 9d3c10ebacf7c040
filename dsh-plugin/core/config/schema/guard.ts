import * as v from 'valibot'
import { t } from '../../text/index.ts'
import { setting } from '../setting.ts'

const MODES = ['off', 'ask', 'deny'] as const
type Mode = (typeof MODES)[number]

const rule = (mode: Mode, doc: () => string) =>
  setting({
    schema: v.picklist(MODES),
    default: mode,
    doc,
    projectMay: (wanted, current) => MODES.indexOf(wanted) >= MODES.indexOf(current),
  })

const text = (longest: number) => v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(longest))
const ruleName = v.pipe(v.string(), v.regex(/^[a-z][a-z\d-]{0,63}$/))

const exception = v.pipe(
  v.strictObject({ rule: ruleName, command: v.optional(text(4000)), path: v.optional(text(1000)) }),
  v.check(
    ({ command, path }) => command !== undefined || path !== undefined,
    () => t('An exception needs a command or a path.'),
  ),
)

const commandRule = v.strictObject({
  prefix: text(200),
  mode: v.optional(v.picklist(['ask', 'deny']), 'deny'),
  reason: v.optional(text(300)),
  name: v.optional(ruleName, 'custom'),
})

export const guard = {
  rules: {
    'block-destructive-command': rule('deny', () =>
      t('Stops git commands that destroy work, and recursive deletes of the workspace or of anything outside it.'),
    ),
    'block-hardcoded-secret': rule('deny', () => t('Stops a real credential from being written outside a key store.')),
    'block-dev-server': rule('deny', () => t('Stops a dev server in the foreground, where it would hang the turn.')),
    'block-stray-docs': rule('deny', () => t('Stops new summaries, notes and reports scattered through the project.')),
    'confirm-git-push': rule('ask', () => t('Asks before a real git push.')),
    'require-git-mv': rule('deny', () => t('Has a tracked file moved with git mv, which stages both halves together.')),
    'protect-bridle': rule('ask', () => t('Asks before the agent changes the settings of Bridle or removes it.')),
  },
  docPlaces: setting({
    schema: v.pipe(v.array(text(200)), v.maxLength(200)),
    default: [],
    doc: () => t('More folders or patterns, from the project root, where new .md and .txt files are welcome.'),
    adds: true,
    projectMay: () => true,
  }),
  exceptions: setting({
    schema: v.array(exception),
    default: [],
    doc: () => t('What a rule lets by: one exact command (end it with " *" for any further words), a path, or both.'),
    adds: true,
  }),
  commands: setting({
    schema: v.pipe(v.array(commandRule), v.maxLength(200)),
    default: [],
    doc: () => t('Your own rules: each denies, or asks about, the commands that start with its prefix.'),
    adds: true,
    projectMay: () => true,
  }),
}
