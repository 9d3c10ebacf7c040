import { randomUUID } from 'node:crypto'
import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { bundleRoot, type Homes } from '../paths/index.ts'
import { CHECK_VARIABLE, readStatuses, type Status } from '../status/index.ts'
import type { Setup } from './finder.ts'
import { editedPatch, type PatchEditor } from './patch.ts'
import { bundlesOf, isOneShot, type Profile } from './profiles.ts'
import { userRows } from './row.ts'
import { removeScratch, run, type Launch, type Outcome } from './run.ts'

/** Rows that would set an agent to work: the headless task, and reminders that are due. */
const AGENT_STARTERS = ['headless-runner', 'schedule']

export interface Boot extends Outcome {
  /** Absent when DSH did not start the bundle. */
  status?: Status
}

/** Each would start a program, and often download it first. */
const mcpServers = (homes: Homes, profile: Profile): string[] =>
  userRows(homes, profile)
    .flatMap((row) => row.insert ?? [])
    .flatMap((row) => (row?.name === '@deepseek-ai/dsh-mcp-client' && row.id) || [])

function appArguments(profile: Profile): string[] {
  if (isOneShot(profile)) return ['check']
  return bundlesOf(profile).includes('@deepseek-ai/dsh-web-app') ? ['--port', '0', '--no-open'] : []
}

/** Boots a profile without a model call or a session; our probe then ends it. `edit` holds for this boot only. */
export async function bootProfile(
  { homes, signal }: Setup,
  dsh: Launch,
  profile: Profile,
  edit?: (patch: PatchEditor) => void,
): Promise<Boot> {
  const cwd = mkdtempSync(join(tmpdir(), 'bridle-boot-'))
  try {
    const overlay = editedPatch(join(cwd, 'check.yml'), (patch) => {
      edit?.(patch)
      for (const id of [...AGENT_STARTERS, ...mcpServers(homes, profile)]) patch.set(id, ['disabled'], true)
      patch.insert({ id: 'dsh-bridle-probe', name: pathToFileURL(join(bundleRoot, 'dist/probe.js')).href })
    })
    writeFileSync(join(cwd, 'check.yml'), overlay!)
    const id = randomUUID()
    const checking = { ...dsh, env: { ...dsh.env, [CHECK_VARIABLE]: id } }
    const args = ['--profile', profile.name, '--patch', 'check.yml', ...appArguments(profile)]
    const outcome = await run(checking, args, { cwd, seconds: 120, signal })
    // The web profile prints its address with a token that logs in.
    const output = outcome.output.replace(/([?&]token=)[^\s&]+/g, '$1…')
    return { ...outcome, output, status: readStatuses(homes).find((status) => status.check === id) }
  } finally {
    await removeScratch(cwd)
  }
}
