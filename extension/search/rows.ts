// Turns an answer into the rows of the picker.
import { basename, dirname, join, relative } from 'node:path'
import * as vscode from 'vscode'
import { isInside, samePath } from '../../dsh-plugin/core/paths/index.ts'
import type { Place, SearchAnswer } from '../../dsh-plugin/core/search/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { plainLabel } from '../shared/editor.ts'
import { actionButtons } from './actions.ts'
import { isHomeIndexed, withTilde } from './roots.ts'

export type Offer = 'everywhere' | 'addHome' | 'addFolder'

/** A file, an offer, or neither: a remark. */
export interface Row extends vscode.QuickPickItem {
  path?: string
  offer?: Offer
  resourceUri?: vscode.Uri
}

/** Older editors refuse a row with `resourceUri`, and offer no way to ask first. */
const HAS_FILE_ICONS = vscode.version.localeCompare('1.108', 'en', { numeric: true }) >= 0

const heading = (label: string): Row => ({ label, kind: vscode.QuickPickItemKind.Separator })
// Without `alwaysShow`, the editor would filter our rows again by its own rules.
const remark = (icon: string, label: string, more: Partial<Row> = {}): Row => ({
  label: plainLabel(label),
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
    label: plainLabel(basename(path)),
    // The editor fills an empty description with the whole path.
    description: plainLabel(shortFolder(dirname(path), place)) || ' ',
    iconPath: vscode.ThemeIcon.File,
    ...(HAS_FILE_ICONS && { resourceUri: vscode.Uri.file(path) }),
    alwaysShow: true,
    buttons,
  }))
}

/** Why the list is not, or not yet, all there is. */
function stateRows(answer: SearchAnswer, home: string): Row[] {
  const problem = answer.error && answer.error !== 'indexing' ? answer : answer.warning
  const rows = (answer.indexing ?? []).map(({ root, files }) =>
    remark('sync', t('Indexing {0}…', withTilde(root, home)), {
      description: t('{0} files so far', files),
    }),
  )
  if (answer.truncated) rows.unshift(remark('ellipsis', t('More files match. Type more of the name.')))
  if (problem) rows.push(remark('warning', problem.detail!, { detail: plainLabel(problem.hint!) }))
  return rows
}

function noHitRow({ refreshing, skipped = [] }: SearchAnswer, home: string): Row {
  if (refreshing) return remark('sync', t('Looking for new files…'))
  const left = skipped.map((folder) => withTilde(folder, home)).join(', ')
  return remark('info', t('No file matches.'), { description: left && plainLabel(t('Not searched: {0}', left)) })
}

/** The ways to search more widely. */
function offerRows({ backend, roots }: SearchAnswer, place: Place, everywhere: boolean): Row[] {
  const { home } = place.homes
  const rows = everywhere ? [] : [remark('globe', t('Search everywhere'), { offer: 'everywhere' })]
  if (backend === 'builtin') {
    if (!isHomeIndexed(place)) rows.push(remark('home', t('Add the home folder to the index'), { offer: 'addHome' }))
    rows.push(remark('new-folder', t('Add another folder to the index…'), { offer: 'addFolder' }))
  }
  const names = roots.map((root) => (samePath(root, home) ? '~' : basename(root) || root)).join(', ')
  return rows.length ? [heading(everywhere && names ? t('covers {0}', names) : ''), ...rows] : []
}

/** With `recent`, nothing has been typed yet. */
export function answerRows(answer: SearchAnswer, place: Place, everywhere: boolean, recent?: string[]): Row[] {
  const { home } = place.homes
  const paths = answer.hits.map(({ path }) => path)
  const foundNothing = !recent && !paths.length && answer.roots.length > 0 && !answer.indexing
  return [
    ...(recent?.length ? [heading(t('recently picked'))] : []),
    ...fileRows(recent ?? paths, place),
    ...(foundNothing ? [noHitRow(answer, home)] : []),
    ...stateRows(answer, home),
    ...(everywhere || foundNothing || recent ? offerRows(answer, place, everywhere) : []),
  ]
}
