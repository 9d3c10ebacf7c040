// pnpm refuses to touch a profile whose files came from another store (ERR_PNPM_UNEXPECTED_STORE).
// Each major version has its own, so the repair is to use the pnpm and the store that built the profile.
import { readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { parse } from 'yaml'
import { realPath, samePath } from '../paths/index.ts'
import { t } from '../text/index.ts'
import { check, type Check } from './dialog.ts'
import { describeProgram, describeSearch, type Program } from './finder.ts'
import type { Profile } from './profiles.ts'
import { run } from './run.ts'
import { DEFAULT_PNPM, type Toolchain } from './toolchain.ts'

export interface PnpmChoice {
  checks: Check[]
  program?: Program
  /** The version for npx to supply, when no pnpm here will do. */
  missing?: string
  /** What pnpm's environment needs, to use the profile's store. */
  env?: NodeJS.ProcessEnv
}

/** What pnpm recorded when it last built the profile. */
function builtWith(profile: Profile): { store?: string; version?: string } {
  try {
    const { storeDir, packageManager } = parse(readFileSync(join(profile.folder, 'node_modules/.modules.yaml'), 'utf8'))
    return {
      store: String(storeDir ?? '') || undefined,
      version: /^pnpm@(\d+\.\d+\.\d+[\w.-]*)/.exec(packageManager)?.[1],
    }
  } catch {
    return {}
  }
}

async function storeOf(tools: Toolchain, pnpm: Program, profile: Profile): Promise<string | undefined> {
  const options = { cwd: profile.folder, seconds: 60, signal: tools.setup.signal }
  const { ok, output } = await run(await tools.launch(pnpm.path), ['store', 'path'], options)
  return ok ? output.split(/\r?\n/).at(-1) : undefined
}

// pnpm 11 reads only the second name. pnpm 9 and earlier refuse to add to a workspace's root unless told.
const useStore = (store: string): NodeJS.ProcessEnv => ({
  npm_config_store_dir: dirname(store),
  pnpm_config_store_dir: dirname(store),
  npm_config_ignore_workspace_root_check: 'true',
})

async function matchStore(tools: Toolchain, profile: Profile, usual: Program): Promise<PnpmChoice> {
  const label = t('pnpm store')
  const { store, version } = builtWith(profile)
  if (!store) return { program: usual, checks: [check('met', label, t('The profile uses none yet.'))] }
  const current = await storeOf(tools, usual, profile)
  if (!current) return { program: usual, checks: [check('unknown', label, t('pnpm did not say which store it uses.'))] }
  if (samePath(realPath(current), realPath(store))) return { program: usual, checks: [check('met', label, store)] }

  const why = t(
    'pnpm {0} built the profile from {1}, but pnpm {2} uses {3} and would refuse to change it.',
    version ?? '?',
    store,
    usual.version,
    current,
  )
  const sameLayout = basename(current) === basename(store)
  const program = sameLayout || !version ? usual : (await tools.pnpm(`${parseInt(version)}.x`)).found
  if (!program) return { missing: version, checks: [check('not-met', label, why)] }
  const repair = t('Bridle uses {0} with the profile’s own store instead.', program.path)
  return { program, env: useStore(store), checks: [check('met', label, why, repair)] }
}

export async function choosePnpm(tools: Toolchain, profile: Profile): Promise<PnpmChoice> {
  const { version } = builtWith(profile)
  const search = await tools.pnpm()
  const usual = search.found ?? (version ? (await tools.pnpm(`${parseInt(version)}.x`)).found : undefined)
  if (!usual) {
    const fix = t(
      'Install it with "npm install -g pnpm", name it in the setting bridle.pnpmPath (on the command line, --pnpm), or let npx supply it when you install.',
    )
    const missing = check('not-met', 'pnpm', t('{0} was not found.', 'pnpm'), fix, ...describeSearch(search))
    return {
      missing: version ?? DEFAULT_PNPM,
      checks: [missing, check('unknown', t('pnpm store'), t('It cannot be checked without pnpm.'))],
    }
  }
  const choice = await matchStore(tools, profile, usual)
  return {
    ...choice,
    checks: [check('met', 'pnpm', ...describeProgram({ ...search, found: usual })), ...choice.checks],
  }
}
