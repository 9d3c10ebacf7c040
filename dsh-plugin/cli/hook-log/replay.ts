import { constants } from 'node:os'
import { formatDuration, LogReader, replayCall, type ReplayRequest } from '../../core/hook-log/index.ts'
import { t } from '../../core/text/index.ts'
import { print, type OutputOptions } from '../output.ts'

type ReplayOptions = OutputOptions & Pick<ReplayRequest, 'hook' | 'point' | 'dialect'> & { timeout: number }

function meaningOf(exitCode: number | null, timedOut: boolean): string {
  if (timedOut) return t('The hook timed out. DSH would go on as if it had passed.')
  if (exitCode === 0) return t('Exit code 0: the hook passes, unless its stdout holds a JSON decision.')
  if (exitCode === 2) return t('Exit code 2: the hook blocks, with stderr as its reason.')
  return t('Exit code {0}: the hook failed. DSH would go on as if it had passed.', exitCode ?? '-')
}

export async function replay(path: string, callId: string | undefined, options: ReplayOptions): Promise<void> {
  const reading = await new LogReader(path).read()
  // The hook has its own process group, which the terminal's Ctrl+C does not reach. An orderly exit ends it.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]))
  const result = await replayCall(reading, { ...options, callId, timeoutMs: Math.ceil(options.timeout * 1000) })
  const stream = (name: 'stdout' | 'stderr'): string => `${name}:\n${result[name].trimEnd() || t('(empty)')}`
  print(options, result, () =>
    [
      `${result.tool}  ${result.target ?? ''}  [${result.callId}]`,
      `${meaningOf(result.exitCode, result.timedOut)} (${formatDuration(result.durationMs)})`,
      stream('stdout'),
      stream('stderr'),
    ].join('\n\n'),
  )
}
