// What the service found, put into words in the caller's thread.
import { t } from '../text/index.ts'
import type { Failure } from './failure.ts'
import { describeFailure } from './problems.ts'
import type { Found, Health, SearchAnswer, SearchStatus } from './types.ts'

export const failedAnswer = (failure: Failure): SearchAnswer => ({
  hits: [],
  truncated: false,
  roots: [],
  ...describeFailure(failure),
})

export function wordAnswer({ warning, ...found }: Found<Failure>): SearchAnswer {
  if (found.roots.length) return warning ? { ...found, warning: describeFailure(warning) } : found
  const failure = found.indexing ? ({ code: 'indexing', subject: '' } as const) : warning
  return failure ? { ...found, ...describeFailure(failure) } : found
}

export const failedStatus = (failure: Failure): SearchStatus => ({
  backend: 'builtin',
  esPath: null,
  indexes: [],
  reachable: false,
  ...describeFailure(failure),
})

export function wordStatus({ failure, ...health }: Health & { failure?: Failure }): SearchStatus {
  const status = { ...health, reachable: true }
  if (health.backend === 'everything') return { ...status, hint: t('Everything answers searches.') }
  const hint = t('The built-in index answers searches. It covers the workspace and the folders in search.roots.')
  if (!failure) return { ...status, hint }
  const problem = describeFailure(failure)
  return failure.code === 'es-not-found'
    ? { ...status, hint: `${hint} ${problem.detail} ${problem.hint}` }
    : { ...status, ...problem }
}
