// Brings the settings and the queue of the replaced plugins along. Their own files stay as they are.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import { expandHome, type Homes } from '../paths/index.ts'
import { decodeText, errorMessage, t } from '../text/index.ts'
import type { Conflict } from './conflicts.ts'

const configOf = (conflicts: Conflict[], plugin: string): Record<string, unknown> | undefined => {
  const rows = conflicts.find((conflict) => conflict.plugin === plugin)?.rows
  return rows && Object.assign({}, ...rows.map((row) => row.config))
}

/** The folder that dsh-task-relay was given for this profile's queue. Ours takes it over. */
export const oldRelayRoot = (conflicts: Conflict[]): unknown => configOf(conflicts, 'dsh-task-relay')?.root ?? undefined

/** Before 0.1.7, a plugin's settings page saved to DSH's settings.yaml instead of the row. */
function pageSettings(homes: Homes): Record<string, unknown> {
  const file = join(homes.dshHome, 'settings.yaml')
  const sections = existsSync(file) ? parse(decodeText(readFileSync(file)), { logLevel: 'error' }) : undefined
  return { ...sections?.['context-imports'], ...sections?.['dsh-context-imports'] }
}

async function carryImports(homes: Homes, config: Record<string, unknown>): Promise<string[]> {
  const { editSettings, loadSettings, SCHEMA } = await import('../config/index.ts')
  const notes: string[] = []
  for (const [name, value] of Object.entries({ ...config, ...pageSettings(homes) })) {
    const key = `imports.${name}`
    if (!Object.hasOwn(SCHEMA.imports, name) || value === '' || value === null) continue
    const note = loadSettings(homes).origins.has(key)
      ? t('Kept your own {0}.', key)
      : await editSettings(homes, { path: ['imports', name], set: value }).then(
          () => t('Carried over {0}.', key),
          (error) => t('Could not carry over {0}: {1}', key, errorMessage(error)),
        )
    notes.push(note)
  }
  return notes
}

async function carryQueue(homes: Homes, oldRoot: unknown, rowRoot: unknown): Promise<string[]> {
  if (typeof (oldRoot ?? '') !== 'string')
    throw new Error(t('Its folder is computed by DSH, so import its queue.json from the Tasks view.'))
  // The old plugin ignores DSH_HOME.
  const queue = join(expandHome((oldRoot as string) || '~/.dsh/task-relay', homes.home), 'queue.json')
  if (!existsSync(queue)) return []
  // The relay reads this file by itself too, once it runs on a Node that has SQLite.
  if (!process.getBuiltinModule?.('node:sqlite'))
    return [t('DSH carries over {0} when the relay is first used.', queue)]
  const { openRelay, relayRoot } = await import('../relay/index.ts')
  const relay = openRelay(homes, relayRoot(homes, typeof rowRoot === 'string' ? rowRoot : undefined))
  const { tasks, handoffs } = await relay.importFile(queue).finally(() => relay.close())
  return [t('Carried over the queue (tasks: {0}, handoffs: {1}).', tasks, handoffs)]
}

/** One line for each thing that was or was not carried over. */
export async function carryOver(homes: Homes, conflicts: Conflict[], rowRoot: unknown): Promise<string[]> {
  const notes: string[] = []
  for (const { plugin } of conflicts) {
    notes.push(t('Disabled {0}.', plugin))
    try {
      if (plugin === 'dsh-context-imports') notes.push(...(await carryImports(homes, configOf(conflicts, plugin)!)))
      if (plugin === 'dsh-task-relay') notes.push(...(await carryQueue(homes, oldRelayRoot(conflicts), rowRoot)))
    } catch (error) {
      notes.push(t('Could not carry over {0}: {1}', plugin, errorMessage(error)))
    }
  }
  return notes
}
