import { existsSync } from 'node:fs'
import { join } from 'node:path'
import * as vscode from 'vscode'
import { profileStates } from '../../dsh-plugin/core/bundle/index.ts'
import { handoverEnv, handoverPrompt, projectOf, type Task } from '../../dsh-plugin/core/relay/index.ts'
import { BridleError, t } from '../../dsh-plugin/core/text/index.ts'
import { dshLaunch } from '../bundle/launch.ts'
import { activeProject, workspaceFolders, type Editor } from '../shared/editor.ts'
import type { Board } from './board.ts'
import { offer } from './prompts.ts'

const PROFILE = 'headless'

/** The worktree that is open here, else the project's own folder. */
function workingFolder({ project }: Task): string {
  const open = [activeProject(), ...workspaceFolders()].find(
    (folder) => folder && (!project || projectOf(folder) === project),
  )
  if (open) return open
  if (project && existsSync(join(project, '.git'))) return project
  throw new BridleError('no-folder', t('Open the folder in which DSH should work on this task.'))
}

/** It runs as an editor task, whose terminal stays to be read after DSH ends. No shell is involved. */
export async function runInDsh(editor: Editor, board: Board, task: Task): Promise<void> {
  if (!vscode.workspace.isTrusted) throw new BridleError('untrusted', t('Trust this workspace to run DSH in it.'))
  const cwd = workingFolder(task)
  const profile = profileStates(editor.homes()).find(({ name }) => name === PROFILE)
  if (profile?.installed && (!profile.enabled || profile.features.relay?.state === 'off'))
    throw new BridleError('relay-off', t('Switch on the bundle and its task relay in the headless profile first.'))
  if (!profile?.installed) {
    if (await offer(t('The headless profile needs the Bridle bundle to work on tasks.'), t('Install the Bundle')))
      await vscode.commands.executeCommand('bridle.bundle.install', PROFILE)
    return
  }
  const launch = await dshLaunch(editor)
  const handover = { root: board.relay.root, ticket: await board.desk().offer(task.id) }
  // The editor adds these to its own environment, and expands `${…}` in each that it is given.
  const changed = Object.entries(launch.env).filter(([name, value]) => value && value !== process.env[name])
  const env = { ...(Object.fromEntries(changed) as Record<string, string>), ...handoverEnv(handover) }
  const args = [...launch.args, '--profile', PROFILE, handoverPrompt(task.id)]
  const execution = new vscode.ProcessExecution(launch.program, args, { cwd, env })
  const run = new vscode.Task(
    { type: 'bridle', task: task.id },
    vscode.TaskScope.Workspace,
    task.id,
    'DSH',
    execution,
    [],
  )
  run.presentationOptions = { panel: vscode.TaskPanelKind.Dedicated }
  await vscode.tasks.executeTask(run)
}
