// What the user allows from the editor while DSH runs. Each grant is one file, so no two processes ever share a write.
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, rmSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { bridleFolder, ensurePrivateFolder, findProjectRoot, realPath, type Homes } from '../paths/index.ts'
import type { ToolCall } from './activity.ts'

const VERSION = 1
export const ALLOW_ONCE_MINUTES = 60
// A retry may word these differently and still be the same call.
const INCIDENTAL = new Set(['description', 'timeoutMs', 'justification', 'sandbox_permissions'])

const grantsFolder = (homes: Homes): string => bridleFolder(homes, 'grants')
const pauseFile = (homes: Homes, rule: string): string => join(grantsFolder(homes), `pause-${rule}.json`)

/** Named by a hash, since the call may hold a secret. */
function onceFile(homes: Homes, { tool, arguments: given }: ToolCall, workspace: string): string {
  const args = Object.entries(given ?? {}).filter(([name]) => !INCIDENTAL.has(name))
  const project = realPath(findProjectRoot(workspace) ?? workspace)
  const identity = JSON.stringify([
    process.platform === 'win32' ? project.toLowerCase() : project,
    tool,
    args.sort(([a], [b]) => (a < b ? -1 : 1)),
  ])

  return join(grantsFolder(homes), `once-${createHash('sha256').update(identity).digest('hex')}.json`)
}

/** When a grant ends. One that has ended, or cannot be read, grants nothing. */
function validUntil(file: string): number | undefined {
  try {
    const { version, until } = JSON.parse(readFileSync(file, 'utf8'))
    return version === VERSION && typeof until === 'number' && until > Date.now() ? until : undefined
  } catch {
    return undefined
  }
}

async function grant(homes: Homes, file: string, minutes: number): Promise<void> {
  const folder = ensurePrivateFolder(grantsFolder(homes))
  for (const name of readdirSync(folder))
    if (name.endsWith('.json') && !validUntil(join(folder, name))) rmSync(join(folder, name), { force: true })
  const { writeFile } = await import('atomically')
  await writeFile(file, JSON.stringify({ version: VERSION, until: Date.now() + minutes * 60_000 }))
}

export const pausedUntil = (homes: Homes, rule: string): number | undefined => validUntil(pauseFile(homes, rule))
export const pauseRule = (homes: Homes, rule: string, minutes: number): Promise<void> =>
  grant(homes, pauseFile(homes, rule), minutes)
export const resumeRule = (homes: Homes, rule: string): void => rmSync(pauseFile(homes, rule), { force: true })

export const allowOnce = (homes: Homes, call: ToolCall, workspace: string): Promise<void> =>
  grant(homes, onceFile(homes, call, workspace), ALLOW_ONCE_MINUTES)

/** Uses up the grant for a call. Of several agents that try at once, only one gets it. */
export function takeAllowance(homes: Homes, call: ToolCall, workspace: string): boolean {
  const file = onceFile(homes, call, workspace)
  if (!validUntil(file)) return false
  try {
    unlinkSync(file)
    return true
  } catch {
    return false
  }
}
