import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Editor } from '../shared/editor.ts'
import type { QuickOpen } from './picker.ts'

export function registerSearch(editor: Editor): void {
  let loaded: Promise<QuickOpen> | undefined
  // Loading and showing get a turn each, so that neither holds up the extension host for long.
  const quickOpen = (): Promise<QuickOpen> =>
    (loaded ??= import('./picker.ts').then(({ QuickOpen }) => nextTurn(editor.own(new QuickOpen(editor)))))

  editor.command('bridle.search.open', async (query?: unknown) =>
    (await quickOpen()).show(typeof query === 'string' ? query : ''),
  )
  editor.command('bridle.search.toggleScope', async () => (await quickOpen()).toggle('everywhere'))
  editor.command('bridle.search.toggleNoise', async () => (await quickOpen()).toggle('withNoise'))
  editor.command('bridle.search.toggleCase', async () => (await quickOpen()).toggle('caseSensitive'))
  editor.command('bridle.search.openToSide', async () => (await quickOpen()).accept('openToSide'))
  editor.command('bridle.search.addRoot', async () => (await import('./roots.ts')).addRoot(editor))
}
