// Turns an answer into the rows of the picker.
import { basename, dirname, join, relative } from 'node:path'
import * as vscode from 'vscode'
import { isInside } from '../../dsh-plugin/core/paths/index.ts'
import type { Place, SearchAnswer } from '../../dsh-plugin/core/search/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { actionButtons } from './actions.ts'
import { withTilde } from './roots.ts'

export type Offer = 'everywhere' | 'addHome' | 'addFolder'

/** A file, an offer, or neither: a remark. */
export interface Row extends vscode.QuickPickItem {
  path?: string
  offer?: Offer
  resourceUri?: vscode.Uri
}

/** Older editors refuse a row with `resourceUri`, and offer no way to ask first. */
const HAS_FILE_ICONS = vscode.version.localeCompare('1.108', 'en', { numeric: true }) >= 0

/** `$(name)` would be drawn as an icon. */
const plain = (text: string): string => text.replaceAll('$(', '$\u200B(')

const heading = (label: string): Row => ({ label, kind: vscode.QuickPickItemKind.Separator })
// Without `alwaysShow`, the editor would filter our rows again by its own rules.
const remark = (icon: string, label: string, more: Partial<Row> = {}): Row => ({
  label: plain(label),
  iconPath: new vscode.ThemeIcon(icon),
  alwaysShow: true,
  ...more,
})

function shortFolder(folder: string, { homes, workspaces }: Place): string {
  const workspace = workspaces.find((other) => isInside(folder, other))
  if (!workspace) return withTilde(folder, homes.home)
  return workspaces.length > 1 ? join(basename(workspace), relative(workspace, folder)) : relative(workspace, folder)
}

function fileRows(paths: string[], place: Place): Row[] {
  const buttons = actionButtons()
  return paths.map((path) => ({
    path,
    label: plain(basename(path)),
    // The editor fills an empty description with the whole path.
    description: plain(shortFolder(dirname(path), place)) || ' ',
    iconPath: vscode.ThemeIcon.File,
    ...(HAS_FILE_ICONS && { resourceUri: vscode.Uri.file(path) }),
    alwaysShow: true,
    buttons,
  }))
}

function stateRows(answer: SearchAnswer, home: string): Row[] {
  const problem = answer.error && answer.error !== 'indexing' ? answer : answer.warning
  return [
    ...(answer.indexing ?? []).map(({ root, files }) =>
      remark('sync', t('Indexing {0}…', withTilde(root, home)), {
        description: t('{0} files so far', files.toLocaleString()),
      }),
    ),
    ...(problem ? [remark('warning', problem.detail!, { detail: plain(problem.hint!) })] : []),
  ]
}

function offerRows({ backend, roots, indexing = [] }: SearchAnswer, home: string): Row[] {
  if (backend !== 'builtin') return []
  const all = [...roots, ...indexing.map(({ root }) => root)]
  return [
    heading(
      all.length
        ? t('covers {0}', all.map((root) => (withTilde(root, home) === '~' ? '~' : basename(root) || root)).join(', '))
        : '',
    ),
    ...(all.some((root) => isInside(home, root))
      ? []
      : [remark('home', t('Add the home folder to the index'), { offer: 'addHome' })]),
    remark('new-folder', t('Add another folder to the index…'), { offer: 'addFolder' }),
  ]
}

/** With `recent`, nothing has been typed yet. */
export function answerRows(answer: SearchAnswer, place: Place, everywhere: boolean, recent?: string[]): Row[] {
  const { home } = place.homes
  const { hits, truncated, roots, indexing, refreshing } = answer
  const foundNothing = !recent && !hits.length && roots.length > 0 && !indexing && !refreshing
  return [
    ...(recent?.length ? [heading(t('recently picked'))] : []),
    ...fileRows(recent ?? hits.map(({ path }) => path), place),
    ...(truncated ? [remark('ellipsis', t('More files match. Type more of the name.'))] : []),
    ...stateRows(answer, home),
    ...(everywhere
      ? [...(foundNothing ? [remark('info', t('No file matches.'))] : []), ...offerRows(answer, home)]
      : foundNothing || recent
        ? [
            remark('globe', t('Search everywhere'), {
              offer: 'everywhere',
              description: foundNothing ? t('No file in the workspace matches.') : '',
            }),
          ]
        : []),
  ]
}
