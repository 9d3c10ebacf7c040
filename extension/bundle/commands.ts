import * as vscode from 'vscode'
import {
  installBundle,
  setEnabled,
  setFeatures,
  uninstallBundle,
  type ProfileState,
} from '../../dsh-plugin/core/bundle/index.ts'
import { FEATURES } from '../../dsh-plugin/core/status/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { type Editor } from '../shared/editor.ts'
import { changeEach } from './changes.ts'
import { createDoctor } from './doctor.ts'
import type { Monitor } from './monitor.ts'
import { featuresOn, pickFeatures, pickProfile, pickProfiles } from './pickers.ts'
import { modal } from './progress.ts'
import type { Node } from './tree.ts'

/** A row of the Bundle view, or a profile's name. Without one, a command asks. */
export type Target = Node | string
type Verb = 'install' | 'upgrade' | 'uninstall' | 'enable' | 'disable' | 'features' | 'doctor' | 'refresh'
export type Commands = Record<Verb, (target?: Target) => unknown>

const nameOf = (target?: Target): string | undefined => (typeof target === 'string' ? target : target?.state?.name)
const namesOf = (states: ProfileState[]): string[] => states.map(({ name }) => name)

export async function switchFeatures(
  editor: Editor,
  monitor: Monitor,
  boxes: readonly [Node, vscode.TreeItemCheckboxState][],
): Promise<void> {
  for (const [node, box] of boxes) {
    const state = monitor.refresh().find(({ name }) => name === node.state.name) ?? node.state
    const others = featuresOn(state).filter((feature) => feature !== node.feature)
    await setFeatures(
      editor.homes(),
      state.name,
      box === vscode.TreeItemCheckboxState.Checked ? [...others, node.feature!] : others,
    )
  }
}

export function createCommands(editor: Editor, { refresh }: Monitor): Commands {
  const doctor = createDoctor(editor)
  const stateOf = (target?: Target): ProfileState | undefined => refresh().find(({ name }) => name === nameOf(target))
  const choose = async (target: Target | undefined, title: string, suits: (state: ProfileState) => unknown) =>
    stateOf(target) ?? pickProfile(refresh().filter(suits), title)

  async function enable(target: Target | undefined, on: boolean): Promise<void> {
    const title = on ? t('Enable DSH Bundle') : t('Disable DSH Bundle')
    const state = await choose(target, title, ({ installed, enabled }) => installed && enabled !== on)
    if (state) await setEnabled(editor.homes(), state.name, on)
    refresh()
  }

  return {
    async install(target) {
      const known = stateOf(target)
      const states = known ? [known] : await pickProfiles(editor.homes(), refresh())
      const ticked = FEATURES.filter((feature) => states.some((state) => featuresOn(state).includes(feature)))
      const features = states.length ? await pickFeatures(ticked, t('Install DSH Bundle')) : undefined
      if (!features) return
      // Left as they were offered, the features stay as each profile has them.
      const chosen = features.join() === ticked.join() ? undefined : features
      await changeEach(editor, namesOf(states), (tools, name, dialog) =>
        installBundle(tools, name, dialog, chosen),
      ).finally(refresh)
    },
    async upgrade(target) {
      const known = stateOf(target)
      const names = namesOf(known ? [known] : refresh().filter(({ outdated }) => outdated))
      if (names.length) await changeEach(editor, names, installBundle).finally(refresh)
      else void vscode.window.showInformationMessage(t('No profile has an outdated bundle.'))
    },
    async uninstall(target) {
      const state = await choose(target, t('Uninstall DSH Bundle'), ({ kind }) => kind !== 'not-installed')
      if (!state) return
      const question = `${t('Remove the bundle from {0}?', state.name)}\n${t('Your tasks, settings and sessions are kept.')}`
      if (await vscode.window.showWarningMessage(...modal(question), t('Uninstall')))
        await changeEach(editor, [state.name], uninstallBundle).finally(refresh)
    },
    async features(target) {
      const state = await choose(target, t('Choose Bundle Features'), ({ installed }) => installed)
      const features = state && (await pickFeatures(featuresOn(state), t('Profile {0}', state.name)))
      if (features) await setFeatures(editor.homes(), state.name, features)
      refresh()
    },
    enable: (target) => enable(target, true),
    disable: (target) => enable(target, false),
    doctor: (target) => doctor(nameOf(target)),
    refresh: () => void refresh(),
  }
}
