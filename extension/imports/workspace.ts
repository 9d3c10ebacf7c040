import { basename, dirname } from 'node:path'
import * as vscode from 'vscode'
import { projectSettingsFile, userSettingsFile } from '../../dsh-plugin/core/config/index.ts'
import {
  Disk,
  membersOf,
  resolveImports,
  STOCK_NAMES,
  type ImportNode,
  type Member,
  type Resolution,
} from '../../dsh-plugin/core/imports/index.ts'
import { realPath } from '../../dsh-plugin/core/paths/index.ts'
import { workspaceFolders, type Editor } from '../shared/editor.ts'
import { openFiles, rangeOf, realPathOf } from './places.ts'

/** A keystroke that touches more sessions than this waits for a pause in the typing. */
const SESSIONS_PER_KEYSTROKE = 4
const PAUSE_MS = 200

export const isInstructionFile = ({ fsPath }: vscode.Uri): boolean => STOCK_NAMES.includes(basename(fsPath))

/** What a session would be given in each workspace folder, and in each folder that has an instruction file. */
export class ImportWorkspace {
  disk = new Disk()
  readonly onDidChange: vscode.Event<void>
  readonly #editor: Editor
  readonly #changed: vscode.EventEmitter<void>
  #found: vscode.Uri[] = []
  #folders: string[] = []
  #resolutions = new Map<string, Resolution>()
  #members?: Map<string, Member>
  #pause?: NodeJS.Timeout

  constructor(editor: Editor) {
    this.#editor = editor
    this.#changed = editor.own(new vscode.EventEmitter())
    this.onDidChange = this.#changed.event
    editor.own({ dispose: () => clearTimeout(this.#pause) })
    this.reload()
  }

  /** Forgets what was read. `found` replaces the instruction files known to be in the workspace. */
  reload(found = this.#found): void {
    this.#found = found
    this.disk = new Disk()
    this.#resolutions.clear()
    for (const document of openFiles()) this.#overlay(document)
    this.#track(userSettingsFile(this.#editor.homes()))
    this.listFolders()
  }

  /** Takes in the folders of instruction files that are open but not in the workspace, or not found yet. */
  listFolders(): void {
    const files = [...this.#found, ...openFiles().map(({ uri }) => uri)].filter(isInstructionFile)
    const nested = files.map(({ fsPath }) => dirname(fsPath)).sort((a, b) => a.length - b.length)
    this.#folders = [...new Set([...workspaceFolders(), ...nested])]
    this.#members = undefined
    this.#changed.fire()
  }

  edited(document: vscode.TextDocument): void {
    const path = this.#overlay(document)
    const stale = [...this.#resolutions].filter(([, { nodes }]) => nodes.some((node) => node.path === path))
    if (!stale.length) return
    for (const [folder] of stale) this.#resolutions.delete(folder)
    this.#members = undefined
    clearTimeout(this.#pause)
    if (this.#folders.length - this.#resolutions.size <= SESSIONS_PER_KEYSTROKE) this.#changed.fire()
    else this.#pause = setTimeout(() => this.#changed.fire(), PAUSE_MS)
  }

  resolve(folder: string): Resolution {
    let resolution = this.#resolutions.get(folder)
    if (!resolution) {
      resolution = resolveImports(this.#editor.homes(), folder, { disk: this.disk })
      this.#track(projectSettingsFile(resolution.projectRoot))
      this.#resolutions.set(folder, resolution)
    }
    return resolution
  }

  resolutions(): Resolution[] {
    return this.#folders.map((folder) => this.resolve(folder))
  }

  members(): Map<string, Member> {
    return (this.#members ??= membersOf(this.resolutions()))
  }

  member(uri: vscode.Uri | undefined): Member | undefined {
    return uri?.scheme === 'file' ? this.members().get(realPathOf(uri)) : undefined
  }

  /** The imports of a document, or those that touch a range of it. */
  importsIn({ uri }: vscode.TextDocument, range?: vscode.Range): ImportNode[] {
    const nodes = this.member(uri)?.nodes ?? []
    return nodes.filter(({ written, from }) => written && (!range || rangeOf(from).intersection(range)))
  }

  #overlay(document: vscode.TextDocument): string {
    const path = realPathOf(document.uri)
    this.disk.setUnsaved(path, document.isDirty && !document.isClosed ? () => document.getText() : undefined)
    return path
  }

  /** Looking at a settings file through the disk gets it watched, like everything else that was read. */
  #track(file: string): void {
    const real = realPath(file)
    this.disk.read(this.disk.find(real, dirname(dirname(real))), 0)
  }
}
