// What must hold before a profile is changed. The doctor reports the same checks.
import type { Homes } from '../paths/index.ts'
import type { FeatureName } from '../status/index.ts'
import { BridleError, t } from '../text/index.ts'
import { findConflicts, type Conflict } from './conflicts.ts'
import { check, requireConsent, type Check, type Dialog } from './dialog.ts'
import { describeProgram, describeSearch } from './finder.ts'
import { choosePnpm, type PnpmChoice } from './pnpm.ts'
import { DESKTOP, type Profile } from './profiles.ts'
import { featureLabel } from './row.ts'
import type { Launch } from './run.ts'
import { bringsNode, dshFix, isDesktopLauncher, needsNode, NODE_RANGE, type Toolchain } from './toolchain.ts'

export interface Preflight {
  checks: Check[]
  /** How to run DSH for this profile; absent when there is none that works. */
  dsh?: Launch
  missingPnpm?: string
}

async function checkNode(tools: Toolchain, dsh?: string): Promise<Check> {
  if (dsh && bringsNode(dsh)) return check('met', 'Node.js', t('This DSH brings its own.'))
  if (dsh && !needsNode(dsh))
    return check('unknown', 'Node.js', t('This dsh chooses its own, which only a boot shows.'))
  const search = await tools.node()
  if (search.found) return check('met', 'Node.js', ...describeProgram(search))
  return check(
    dsh ? 'not-met' : 'unknown',
    'Node.js',
    t('DSH from npm needs Node.js {0}, and none was found.', NODE_RANGE),
    ...describeSearch(search),
  )
}

export async function preflight(tools: Toolchain, profile: Profile): Promise<Preflight> {
  const ownPnpm: PnpmChoice = { checks: [check('met', 'pnpm', t('This DSH brings its own.'))] }
  const desktop = profile.name === DESKTOP
  const [search, usualPnpm] = await Promise.all([tools.dsh(desktop), desktop ? ownPnpm : choosePnpm(tools, profile)])
  const path = search.found?.path
  const pnpm = path && isDesktopLauncher(path) ? ownPnpm : usualPnpm
  const dshCheck = path
    ? check('met', 'DSH', ...describeProgram(search))
    : desktop
      ? check('unknown', 'DSH', t('The desktop app’s launcher was not found.'), ...describeSearch(search))
      : check('not-met', 'DSH', t('{0} was not found.', 'dsh'), dshFix(), ...describeSearch(search))
  const nodeCheck = await checkNode(tools, path)
  const launch = path && nodeCheck.state !== 'not-met' ? await tools.launch(path, pnpm.program) : undefined
  return {
    checks: [dshCheck, nodeCheck, ...pnpm.checks],
    dsh: launch && { ...launch, env: { ...launch.env, ...pnpm.env } },
    missingPnpm: pnpm.missing,
  }
}

export const describeConflict = ({ plugin, features }: Conflict): string =>
  t('{0} does the job of: {1}.', plugin, features.map(featureLabel).join(', '))

export function checkConflicts(homes: Homes, profile: Profile, features: readonly FeatureName[]): Check {
  const lines = findConflicts(homes, profile, features).map(describeConflict)
  const label = t('Replaced plugins')
  return lines.length ? check('not-met', label, ...lines) : check('met', label, t('None overlaps the chosen features.'))
}

/** Reports the checks and gets what is missing. It gives undefined only for a desktop profile without its launcher. */
export async function prepareDsh(
  tools: Toolchain,
  profile: Profile,
  dialog: Dialog,
  more: Check[] = [],
): Promise<Launch | undefined> {
  dialog.progress(t('Checking DSH, Node.js and pnpm…'))
  const { checks, dsh, missingPnpm } = await preflight(tools, profile)
  dialog.report([...checks, ...more])
  if (profile.name === DESKTOP) {
    const text = t(
      'Quit DeepSeek Harness Desktop completely before its profile is changed. Closing its window is not enough.',
    )
    if (dsh) await requireConsent(dialog, { kind: 'quit-desktop', text, action: t('It Is Closed') })
    return dsh
  }
  const unmet = checks.find(({ state }) => state === 'not-met')
  if (!dsh) throw new BridleError(unmet!.label === 'DSH' ? 'no-dsh' : 'no-node', unmet!.lines.join('\n'))
  if (!missingPnpm) return dsh

  const offer = t(
    'npx can download pnpm {0} from your npm registry into its cache. Nothing is installed globally.',
    missingPnpm,
  )
  await requireConsent(dialog, {
    kind: 'fetch-pnpm',
    text: `${offer}\n\n${unmet!.lines.join('\n')}`,
    action: t('Get pnpm with npx'),
  })
  dialog.progress(t('Getting pnpm through npx…'))
  await tools.fetchPnpm(missingPnpm)
  const again = await preflight(tools, profile)
  if (again.missingPnpm) throw new BridleError('npx-failed', t('npx could not supply pnpm.'))
  return again.dsh
}
