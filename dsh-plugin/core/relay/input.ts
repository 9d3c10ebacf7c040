import { BridleError, t } from '../text/index.ts'
import { LIMITS, PRIORITIES } from './format.ts'
import type { TaskFields } from './types.ts'

type TextField = 'title' | 'description' | 'result' | 'summary' | 'tag' | 'search'

export const invalid = (message: string): BridleError => new BridleError('invalid', message)

/** Why a text cannot be stored, if it cannot. Limits count characters, so an emoji is one. */
export function textProblem(field: TextField, text: string): string | undefined {
  const limit = LIMITS[field]
  const name = {
    title: t('The title'),
    description: t('The description'),
    result: t('The result'),
    summary: t('The summary'),
    tag: t('A tag'),
    search: t('The search text'),
  }[field]
  if (field !== 'description' && !text.trim()) return t('{0} must not be empty.', name)
  if (text.length > 2 * limit || Array.from(text).length > limit)
    return t('{0} may have at most {1} characters.', name, limit)
}

export function checkText(field: TextField, text: string): void {
  const problem = textProblem(field, text)
  if (problem) throw invalid(problem)
}

export function checkChoice(value: string | undefined, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value))
    throw invalid(t('"{0}" is not one of {1}.', value, choices.join(', ')))
}

export function checkCount(name: string, value: number): void {
  if (!Number.isSafeInteger(value) || value < 0) throw invalid(t('{0} must be a whole number, 0 or more.', name))
}

export function checkFields({ title, description, priority, tags = [], dependsOn = [] }: Partial<TaskFields>): void {
  if (title !== undefined) checkText('title', title)
  if (description !== undefined) checkText('description', description)
  checkChoice(priority, PRIORITIES)
  if (tags.length > LIMITS.tags) throw invalid(t('A task may have at most {0} tags.', LIMITS.tags))
  for (const tag of tags) checkText('tag', tag)
  if (dependsOn.length > LIMITS.dependsOn)
    throw invalid(t('A task may depend on at most {0} others.', LIMITS.dependsOn))
}
