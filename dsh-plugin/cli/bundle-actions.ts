import { resolve } from 'node:path'
import { createInterface } from 'node:readline/promises'
import {
  findProfile,
  formatCheck,
  installBundle,
  runDoctor,
  Toolchain,
  uninstallBundle,
  type Dialog,
  type Question,
  type Result,
  type Setup,
} from '../core/bundle/index.ts'
import { findHomes, findProjectRoot } from '../core/paths/index.ts'
import { FEATURES, type FeatureName } from '../core/status/index.ts'
import { BridleError, errorCode, errorMessage, t } from '../core/text/index.ts'
import { print, printable, type OutputOptions } from './output.ts'

export interface BundleOptions extends OutputOptions {
  profile?: string[]
  features?: string[]
  dsh?: string
  pnpm?: string
  yes?: boolean
  allowDowngrade?: boolean
}

const say = (text: string): void => console.error(printable(text))

/** Ctrl+C cancels, and the engine then puts the profile back before we exit. */
function cliSetup({ dsh, pnpm }: BundleOptions): Setup & { signal: AbortSignal } {
  const controller = new AbortController()
  const cancel = (): void =>
    controller.abort(new BridleError('cancelled', t('Cancelled. The profile stays as it was.')))
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, cancel)
  const paths = { dsh: dsh && resolve(dsh), pnpm: pnpm && resolve(pnpm) }
  return { homes: findHomes(), env: process.env, paths, signal: controller.signal }
}

async function confirm(
  { kind, text, action }: Question,
  options: BundleOptions,
  signal: AbortSignal,
): Promise<boolean> {
  const [agreed, flag] = kind === 'downgrade' ? [options.allowDowngrade, '--allow-downgrade'] : [options.yes, '--yes']
  if (agreed) return true
  say(text)
  if (!process.stdin.isTTY) return (say(t('To agree, run this again with {0}.', flag)), false)
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  // Ctrl+C and Ctrl+D end the question without an answer.
  const answer = await terminal.question(`${action}? [y/N] `, { signal }).catch(() => '')
  terminal.close()
  return /^y(es)?$/i.test(answer.trim())
}

/** One profile's failure does not stop the next. */
async function changeEach(
  options: BundleOptions,
  change: (tools: Toolchain, profile: string, dialog: Dialog) => Promise<Result>,
): Promise<void> {
  const setup = cliSetup(options)
  const tools = new Toolchain(setup)
  const names = new Set((options.profile ?? ['web']).map((name) => findProfile(setup.homes, name).name))
  const dialog: Dialog = {
    progress: say,
    // What is not met comes in full with the question or the refusal.
    report: (checks) =>
      say(
        checks
          .map((found) => formatCheck(found.state === 'not-met' ? { ...found, lines: found.lines.slice(0, 1) } : found))
          .join('\n'),
      ),
    confirm: (question) => confirm(question, options, setup.signal),
  }
  const results: object[] = []
  for (const profile of names) {
    try {
      const result = await change(tools, profile, dialog)
      results.push(result)
      if (!options.json) print(options, result, () => [...result.notes, result.summary].join('\n'))
    } catch (error) {
      results.push({ profile, outcome: 'failed', code: errorCode(error), summary: errorMessage(error) })
      say(`bridle: ${errorMessage(error)}`)
      process.exitCode = setup.signal.aborted ? 130 : 1
    }
    if (setup.signal.aborted) break
  }
  print(options, results, () => '')
}

export async function install(options: BundleOptions): Promise<void> {
  const features = options.features?.map((name) => name.toLowerCase()) as FeatureName[] | undefined
  const unknown = features?.find((name) => !FEATURES.includes(name))
  if (unknown !== undefined)
    throw new BridleError(
      'no-feature',
      t('There is no feature "{0}". The features are: {1}.', unknown, FEATURES.join(', ')),
    )
  await changeEach(options, (tools, profile, dialog) => installBundle(tools, profile, dialog, features))
}

export const uninstall = (options: BundleOptions): Promise<void> => changeEach(options, uninstallBundle)

export async function doctor(options: BundleOptions): Promise<void> {
  const visit = { profiles: options.profile, project: findProjectRoot(process.cwd()) ?? process.cwd() }
  const { text, ...report } = await runDoctor(cliSetup(options), visit, { progress() {} })
  print(options, report, () => text)
  if (report.problems) process.exitCode = 1
}
