import { render, type VNode } from 'preact'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { connect } from '../shared/bridge.ts'
import { BudgetBar, colourRows } from './budget-bar.tsx'
import type { Request, Send, View } from './protocol.ts'
import './style.css'
import { Tree } from './tree.tsx'

const bridge = connect<View, Request>()
const send: Send = (request) => bridge.postMessage(request)

function Preview({ view }: { view: View }): VNode {
  const { folder, rows, text, tokens } = view
  const colours = colourRows(rows)
  return (
    <main>
      <h1>{t('Imports of a session in {0}', folder)}</h1>
      <BudgetBar view={view} colours={colours} send={send} />
      {!text && (
        <p class="quiet">
          {t('Nothing is imported. To give the agent a file, write its path after an @ in AGENTS.md.')}
        </p>
      )}
      <details open hidden={!rows.length}>
        <summary>{t('Import tree')}</summary>
        <Tree rows={rows} colours={colours} send={send} />
      </details>
      <details open hidden={!text}>
        <summary>
          {t('Exact text')} <span class="quiet">{t('about {0} tokens', tokens)}</span>
        </summary>
        <button
          class="copy codicon codicon-copy"
          title={t('Copy the text')}
          aria-label={t('Copy the text')}
          onClick={() => send({ kind: 'copy' })}
        />
        <pre id="exact-text">{text}</pre>
      </details>
    </main>
  )
}

bridge.onMessage((view) => render(<Preview view={view} />, document.getElementById('root')!))
send({ kind: 'ready' })
