import { arch, release } from 'node:os'
import { loadSettings, projectSettingsFile, userSettingsFile } from '../config/index.ts'
import { bundleVersion, fileStamp, type Homes } from '../paths/index.ts'
import { checkRelay, listQueues } from '../relay/index.ts'
import { searchStatus } from '../search/index.ts'
import { maskSecrets } from '../secrets/index.ts'
import { errorMessage, t } from '../text/index.ts'
import { exclusively } from './change.ts'
import { check, formatCheck, type Check, type Dialog } from './dialog.ts'
import { checkProfile } from './doctor-profile.ts'
import { isUntrusted, type Setup } from './finder.ts'
import { findProfile, listProfiles } from './profiles.ts'
import { profileStates } from './state.ts'
import { Toolchain } from './toolchain.ts'

export interface Report {
  sections: { title: string; checks: Check[] }[]
  /** How many checks are not met. */
  problems: number
  /** The whole report, to copy. */
  text: string
}

export interface Visit {
  /** By default, each profile that has the bundle; if none has, each that could. */
  profiles?: string[]
  project?: string
}

function checkSettings(homes: Homes, project?: string): Check[] {
  const { problems } = loadSettings(homes, project)
  return [userSettingsFile(homes), ...(project ? [projectSettingsFile(project)] : [])].map((file) => {
    const lines = problems
      .filter((problem) => problem.file === file)
      .map(({ line, key, message }) => [t('line {0}', line), key, message].filter(Boolean).join(': '))
    const finding = fileStamp(file) ? file : t('{0} (absent, which is fine)', file)
    return check(lines.length ? 'not-met' : 'met', t('Settings file'), finding, ...lines)
  })
}

async function checkQueue(root: string): Promise<Check> {
  const { file, exists, tasks, problems } = await checkRelay(root)
  // Only this process lacks SQLite then: DSH runs on a newer Node.
  if (problems.length && !process.getBuiltinModule?.('node:sqlite'))
    return check('unknown', t('Task relay'), ...problems)
  if (problems.length) return check('not-met', t('Task relay'), ...problems)
  return check(
    'met',
    t('Task relay'),
    exists ? t('{0} is sound. Tasks: {1}', file, tasks) : t('{0} appears with the first task.', file),
  )
}

async function checkSearch(setup: Setup, project?: string): Promise<Check[]> {
  const trusted = project && !isUntrusted(setup, project) ? project : undefined
  const { error, detail = '', hint } = await searchStatus(setup.homes, trusted)
  return [check(error ? 'not-met' : 'met', t('Search'), detail, hint)]
}

/** Windows and WSL each have a DSH home, and files written in one never reach the other. */
async function checkWsl(tools: Toolchain): Promise<Check[]> {
  if (process.platform !== 'win32') return []
  const { homes, paths } = tools.setup
  const pointsIntoWsl = [homes.dshHome, paths?.dsh].some((path) =>
    /^[\\/]{2}wsl(\$|\.localhost)[\\/]/i.test(path ?? ''),
  )
  // Asking WSL starts its virtual machine, so a DSH that is in use here spares it.
  const usedHere = (await tools.dsh()).found && listProfiles(homes).some(({ exists }) => exists)
  if (!pointsIntoWsl && (usedHere || !(await tools.dshInWsl()).found)) return []
  const advice = t(
    'Your DSH lives in WSL, but Bridle is running on Windows. Run "WSL: Reopen Folder in WSL", and install Bridle there.',
  )
  return [check('not-met', 'WSL', advice)]
}

/** Nothing that could be a secret or the user's name goes into a report. */
function redactor({ env, homes }: Setup): (text: string) => string {
  const secrets = Object.entries(env).flatMap(([name, value = '']) =>
    /KEY|TOKEN|SECRET|PASSW/i.test(name) && /^[^\\/].{7}/.test(value) ? value : [],
  )
  return (text) => {
    const masked = secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), maskSecrets(text))
    const plain = masked.replace(/(:\/\/)[^\s/@]+@/g, '$1***@')
    return homes.home.length > 1 ? plain.replaceAll(homes.home, '~') : plain
  }
}

export async function runDoctor(
  setup: Setup,
  { profiles, project }: Visit,
  dialog: Pick<Dialog, 'progress'>,
): Promise<Report> {
  const { homes, signal } = setup
  const tools = new Toolchain(setup)
  const redact = redactor(setup)
  const sections: Report['sections'] = []

  /** A check that throws is a finding too. */
  async function section(title: string, ...parts: (() => Check[] | Promise<Check[]>)[]): Promise<void> {
    dialog.progress(title)
    const checks: Check[] = []
    for (const part of parts)
      try {
        checks.push(...(await part()))
      } catch (error) {
        signal?.throwIfAborted()
        checks.push(check('not-met', t('Files'), errorMessage(error)))
      }
    sections.push({
      title,
      checks: checks.map((found) => ({ ...found, lines: found.lines.filter(Boolean).map(redact) })),
    })
  }

  const named = profiles?.map((name) => findProfile(homes, name).name)
  const all = profileStates(homes)
  const inUse = all.filter(({ kind }) => kind !== 'not-installed')
  for (const state of named ? all.filter(({ name }) => named.includes(name)) : inUse.length ? inUse : all)
    await section(t('Profile {0}', state.name), () =>
      exclusively(setup, dialog, () => checkProfile(tools, findProfile(homes, state.name), state)),
    )
  await section(
    t('Settings, tasks and search'),
    () => checkWsl(tools),
    () => checkSettings(homes, project),
    () => Promise.all(listQueues(homes).map(({ root }) => checkQueue(root))),
    () => checkSearch(setup, project),
  )

  const problems = sections.flatMap(({ checks }) => checks).filter(({ state }) => state === 'not-met').length
  const without = all.filter((state) => inUse.length && !inUse.includes(state)).map(({ name }) => name)
  const text = [
    `DSH Bridle ${bundleVersion()}, ${process.platform} ${release()} ${arch()}, Node.js ${process.versions.node}`,
    redact(t('DSH home: {0}', homes.dshHome)),
    ...(without.length ? [t('Profiles without the bundle: {0}', without.join(', '))] : []),
    ...sections.flatMap(({ title, checks }) => ['', `## ${title}`, ...checks.map(formatCheck)]),
    '',
    problems ? t('Problems found: {0}', problems) : t('No problem was found.'),
  ].join('\n')
  return { sections, problems, text }
}
