// DSH exits on any unhandled rejection or exception. This net keeps those that our own files threw from reaching it.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { bundleRoot, watchWorkers } from '../core/paths/index.ts'
import { FEATURES } from '../core/status/index.ts'
import type { Reporter } from './reporter.ts'

let report: Reporter['fail'] | undefined

/** The names of our files in a stack, when the innermost frame outside Node itself is ours. */
function ourFiles(error: unknown): string[] {
  const prefix = `${pathToFileURL(join(bundleRoot, 'dist')).href}/`
  const stack = error instanceof Error ? String(error.stack) : ''
  const frames = stack.split('\n').filter((line) => /^\s+at .*:\d+:\d+\)?$/.test(line) && !/[( ]node:/.test(line))
  return frames[0]?.includes(prefix) ? frames.flatMap((frame) => frame.split(prefix)[1] ?? []) : []
}

/** The net stays up after the bundle is switched off, since a feature's promise can outlive it. */
export function catchStrays(fail: Reporter['fail']): void {
  const installed = report !== undefined
  report = fail
  watchWorkers((name, error) =>
    fail(
      error,
      FEATURES.find((feature) => feature === name),
    ),
  )
  if (installed) return
  const emit = process.emit.bind(process) as (event: string, ...args: unknown[]) => boolean
  // A listener would not do: DSH's own would still be called.
  process.emit = ((event: string, ...args: unknown[]): boolean => {
    const files = event === 'unhandledRejection' || event === 'uncaughtException' ? ourFiles(args[0]) : []
    if (!files.length) return emit(event, ...args)
    // The build names a feature's chunk and its worker after the feature.
    report?.(
      args[0],
      FEATURES.find((feature) => files.some((file) => file.startsWith(`${feature}-`))),
    )
    return true
  }) as typeof process.emit
}
