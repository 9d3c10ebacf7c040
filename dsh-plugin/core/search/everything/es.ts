// Runs es.exe.
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { errorMessage } from '../../text/index.ts'
import { SearchFailure, type FailureCode } from '../failure.ts'
import type { Machine } from './machine.ts'

export interface Es {
  machine: Machine
  path: string
  /** Empty for the unnamed one. */
  instance: string
}

interface EsCall {
  terms: string[]
  cap: number
  /** How long es.exe waits for Everything to appear and load its database. */
  loadMs?: number
  /** When es.exe is ended: its own timeout does not cover the query. */
  killMs?: number
  signal?: AbortSignal
}

// The `-no-…` switches undo what a user has saved in es.ini. All of these are in ES 1.1.0.29.
const SWITCHES = '-cp 65001 -txt -no-header -no-case -no-p -no-w -offset 0'.split(' ')
const EXIT_CODES: Record<number, FailureCode> = { 6: 'es-too-old', 8: 'everything-not-running' }

/** Gives each result's Windows path to `onPath`, and returns how many there were. */
export function runEs(
  { machine, path, instance }: Es,
  { terms, cap, loadMs = 2000, killMs = 10_000, signal }: EsCall,
  onPath: (path: string) => void = () => {},
): Promise<number> {
  const named = instance ? ['-instance', machine.isWsl ? instance : `"${instance}"`] : []
  // es.exe splits its own command line, and takes all that follows `-search*` as the query, switches included.
  const args = [...SWITCHES, ...named, '-timeout', String(loadMs), '-n', String(cap), '-search*', ...terms]
  return new Promise<number>((resolve, reject) => {
    signal?.throwIfAborted()
    const child = spawn(path, args, {
      argv0: 'es.exe',
      windowsVerbatimArguments: true,
      windowsHide: true,
      stdio: ['ignore', 'pipe', 'pipe'],
      signal,
    })
    const timer = setTimeout(() => {
      reject(new SearchFailure('everything-timeout'))
      child.kill()
    }, killMs)
    let [count, complaint] = [0, '']
    createInterface({ input: child.stdout, crlfDelay: Infinity }).on('line', (line) => {
      const [found] = /(?<=^\uFEFF?)(?:[a-z]:|\\)\\.*/is.exec(line) ?? []
      if (!found) return void (complaint ||= line)
      count++
      onPath(found)
    })
    child.stderr.on('data', (text) => (complaint ||= String(text)))
    child.on('error', reject)
    child.on('close', (code) => {
      clearTimeout(timer)
      if (code === 0) resolve(count)
      else
        reject(
          new SearchFailure(
            EXIT_CODES[code ?? 0] ?? 'everything-failed',
            complaint.trim().slice(0, 200) || `exit ${code}`,
          ),
        )
    })
  }).catch((error) => {
    throw error instanceof SearchFailure || signal?.aborted
      ? error
      : new SearchFailure('es-cannot-start', errorMessage(error))
  })
}

export const isNotRunning = (error: unknown): boolean =>
  error instanceof SearchFailure && error.failure.code === 'everything-not-running'
