import { setImmediate as nextTurn } from 'node:timers/promises'
import * as vscode from 'vscode'
import { SearchClient, type Place } from '../../dsh-plugin/core/search/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { workspaceFolders, type Editor } from '../shared/editor.ts'
import { runAction, type Action, type ActionButton } from './actions.ts'
import { recentPicks, rememberPick } from './recent.ts'
import { addRoot } from './roots.ts'
import { answerRows, type Offer, type Row } from './rows.ts'
import { ALL_OFF, pickerTitle, switchButtons, type SwitchButton, type Switches } from './switches.ts'
import { parseTyped } from './typed.ts'

const LIMIT = 50
const SWITCHES_KEY = 'search.switches.v1'
/** A keystroke is answered from what the index has; while that is incomplete, it is asked again. */
const AT_ONCE = { build: 0, refresh: 0 }
const PATIENTLY = { build: 200, refresh: 200 }
/** No name holds this, so searching for it only wakes the index and tells its state. */
const NOTHING = '\0'

const identity = (row: Row | undefined): string | undefined => row?.path ?? row?.offer ?? row?.label

export class QuickOpen implements vscode.Disposable {
  readonly #editor: Editor
  readonly #client = new SearchClient()
  #picker: vscode.QuickPick<Row> | undefined
  #running: AbortController | undefined
  /** Whether the rows are those of the text in the box. */
  #current = false
  /** What Enter asked for before the rows had arrived. */
  #onArrival: Action | undefined

  constructor(editor: Editor) {
    this.#editor = editor
  }

  get #switches(): Switches {
    const saved = this.#editor.context.workspaceState.get(SWITCHES_KEY, ALL_OFF)
    return workspaceFolders().length ? saved : { ...saved, everywhere: true }
  }

  show(value: string): void {
    this.#picker?.dispose()
    const picker = (this.#picker = vscode.window.createQuickPick<Row>())
    const { showError } = this.#editor
    // The editor sorts rows by label unless told not to, through a property that its types leave out.
    Object.assign(picker, { sortByLabel: false })
    picker.placeholder = t('File name, dir/name, *.ext or name:line')
    picker.value = value
    picker.onDidChangeValue(() => this.#search())
    picker.onDidAccept(() => this.accept('open').catch(showError))
    picker.onDidTriggerButton((button) => this.toggle((button as SwitchButton).name))
    picker.onDidTriggerItemButton(({ item, button }) =>
      this.#act((button as ActionButton).action, item).catch(showError),
    )
    picker.onDidHide(() => this.#close(picker))
    this.#showSwitches()
    picker.show()
    void vscode.commands.executeCommand('setContext', 'bridle.search.active', true)
    this.#client.touch()
    this.#search()
  }

  #close(picker: vscode.QuickPick<Row>): void {
    if (picker !== this.#picker) return
    picker.dispose()
    this.#picker = undefined
    this.#running?.abort()
    void vscode.commands.executeCommand('setContext', 'bridle.search.active', false)
  }

  toggle(name: keyof Switches): void {
    if (!this.#picker) return
    void this.#editor.context.workspaceState.update(SWITCHES_KEY, { ...this.#switches, [name]: !this.#switches[name] })
    this.#showSwitches()
    this.#search()
  }

  #showSwitches(): void {
    this.#picker!.title = pickerTitle(this.#switches)
    this.#picker!.buttons = switchButtons(this.#switches).filter(
      ({ name }) => name !== 'everywhere' || workspaceFolders().length,
    )
  }

  #search(): void {
    this.#running?.abort()
    const { signal } = (this.#running = new AbortController())
    this.#current = false
    this.#onArrival = undefined
    this.#fill(this.#picker!, signal).catch((error) => signal.aborted || this.#editor.showError(error))
  }

  async #fill(picker: vscode.QuickPick<Row>, signal: AbortSignal): Promise<void> {
    const { everywhere, withNoise, caseSensitive } = this.#switches
    const place: Place = { homes: this.#editor.homes(), workspaces: workspaceFolders() }
    const { query } = parseTyped(picker.value)
    const within = everywhere ? undefined : place.workspaces
    const request = {
      query: query || NOTHING,
      within,
      limit: LIMIT,
      skipNoise: !withNoise,
      caseSensitive,
      content: false,
    }
    const recent = query ? undefined : await recentPicks(this.#editor.context.globalState)
    signal.throwIfAborted()
    if (recent) this.#showRows(picker, answerRows({ hits: [], truncated: false, roots: [] }, place, everywhere, recent))
    picker.busy = true
    // The first search starts a worker, which should not add to the time of showing the picker.
    await nextTurn(undefined, { signal })
    // With nothing typed there is no hurry, and a short first build should not shift the rows under the pointer.
    for (let wait = query ? AT_ONCE : PATIENTLY; picker.busy; wait = PATIENTLY) {
      const answer = await this.#client.search(place, { ...request, wait }, signal)
      const rows = answerRows(answer, place, everywhere, recent)
      picker.busy = Boolean(answer.indexing || answer.refreshing)
      this.#showRows(picker, rows)
      const best = rows.find(({ path }) => path)
      if (this.#onArrival && best) return this.#act(this.#onArrival, best)
    }
  }

  /** A later answer to the same text leaves the row that the user moved to selected. */
  #showRows(picker: vscode.QuickPick<Row>, rows: Row[]): void {
    const texts = (items: readonly Row[]): string =>
      items.map((row) => `${identity(row)} ${row.description}`).join('\n')
    if (this.#current && texts(rows) === texts(picker.items)) return
    const [active] = picker.activeItems
    const kept = this.#current && active !== picker.items[0] && rows.find((row) => identity(row) === identity(active))
    picker.items = rows
    if (kept) picker.activeItems = [kept]
    this.#current = true
  }

  async accept(action: Action): Promise<void> {
    const picker = this.#picker
    if (!picker) return
    // The editor tells which row is active only some time after the rows change.
    const row = picker.items.find((item) => item === picker.activeItems[0]) ?? picker.items.find(({ kind }) => !kind)
    if (this.#current && row?.offer) await this.#take(row.offer, picker)
    else if (this.#current && row?.path) await this.#act(action, row)
    else this.#onArrival = action
  }

  async #take(offer: Offer, { value }: vscode.QuickPick<Row>): Promise<void> {
    if (offer !== 'everywhere') await addRoot(this.#editor, offer === 'addHome' ? this.#editor.homes().home : undefined)
    // A file dialog takes the picker's place.
    if (!this.#picker) this.show(value)
    if (this.#switches.everywhere) this.#search()
    else this.toggle('everywhere')
  }

  async #act(action: Action, { path }: Row): Promise<void> {
    const typed = parseTyped(this.#picker!.value)
    this.#close(this.#picker!)
    void rememberPick(this.#editor.context.globalState, path!)
    await runAction(action, path!, typed)
  }

  dispose(): void {
    this.#picker?.dispose()
    void this.#client.close()
  }
}
