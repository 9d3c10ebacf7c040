import { render } from 'preact'
import { App, NO_FILTER } from './app.tsx'
import { editor } from './editor.ts'
import type { Saved } from './messages.ts'
import './page.css'
import './strip.css'
import './table.css'
import './details.css'

let starts = 0

editor.onMessage((message) => {
  if (message.type !== 'start') return
  const { source, select } = message
  const before = editor.getState()
  const fresh: Saved = { source, filter: NO_FILTER, tab: 'timeline', scrollTop: 0, selectedId: select }
  const resume = before && !select && JSON.stringify(before.source) === JSON.stringify(source)
  render(
    <App key={++starts} initial={resume ? before : fresh} reveal={Boolean(select)} />,
    document.getElementById('root')!,
  )
})
editor.postMessage({ type: 'ready' })
