import * as v from 'valibot'
import { parse } from 'yaml'
import { errorMessage, t } from '../text/index.ts'

const patterns = v.optional(
  v.pipe(
    v.union([v.string(), v.array(v.string())]),
    v.transform((value) => [value].flat()),
    v.maxLength(100),
    v.everyItem((pattern) => pattern.trim() !== '' && pattern.length <= 200),
  ),
  [],
)
const triggers = v.strictObject({ commands: patterns, changes: patterns, reads: patterns, tools: patterns })
const frontMatter = v.strictObject({
  description: v.optional(v.string()),
  fire: triggers,
  skip: v.optional(triggers, {}),
  requires: v.optional(v.string()),
  debounceSeconds: v.optional(v.pipe(v.number(), v.minValue(0))),
})

export type Triggers = v.InferOutput<typeof triggers>
export type CardContent = v.InferOutput<typeof frontMatter> & { body: string }

const FRONT_MATTER = /^\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)(.*)/s

/** A card file's content, or what is wrong with it. */
export function parseCard(text: string): CardContent | { problem: string } {
  const [, head, body = ''] = FRONT_MATTER.exec(text.replace(/\r\n?/g, '\n')) ?? []
  if (head === undefined) return { problem: t('A card starts with front matter between two --- lines.') }
  try {
    const { success, output, issues } = v.safeParse(
      frontMatter,
      parse(head, { logLevel: 'error', prettyErrors: false }),
    )
    if (!success) return { problem: [v.getDotPath(issues[0]), issues[0].message].filter(Boolean).join(': ') }
    if (!Object.values(output.fire).flat().length)
      return { problem: t('"fire" needs commands, changes, reads or tools.') }
    return body.trim() ? { ...output, body: body.trim() } : { problem: t('The card has no text.') }
  } catch (error) {
    return { problem: t('This is not valid YAML: {0}', errorMessage(error)) }
  }
}
