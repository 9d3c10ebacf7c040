import type { VNode } from 'preact'
import { formatBytes, t } from '../../dsh-plugin/core/text/index.ts'
import type { Row, Send } from './protocol.ts'

interface Props {
  rows: Row[]
  colours: Map<Row, string>
  send: Send
}

const ICONS = { error: 'error', warning: 'warning', information: 'info' }

function sizeOf({ status, bytes, nestedBytes }: Row): string {
  if (bytes === undefined) return status === 'instructions' ? t('not counted') : ''
  return nestedBytes ? `${formatBytes(bytes)} + ${formatBytes(nestedBytes)}` : formatBytes(bytes)
}

export function Tree({ rows, colours, send }: Props): VNode {
  return (
    <ul>
      {rows.map((row) => {
        const { id, label, problem, children } = row
        const colour = colours.get(row)
        const icon = problem ? `${ICONS[problem.severity]} ${problem.severity}` : 'book'
        return (
          <li key={id}>
            <div class="row">
              <span class={colour ? `swatch ${colour}` : `codicon codicon-${icon}`} aria-hidden="true" />
              <button class="link" onClick={() => send({ kind: 'open', id })}>
                {label}
              </button>
              {row.imported && (
                <button
                  class="reveal codicon codicon-mention"
                  title={t('Go to the import')}
                  aria-label={t('Go to the import')}
                  onClick={() => send({ kind: 'reveal', id })}
                />
              )}
              <span class="size quiet">{sizeOf(row)}</span>
            </div>
            {problem && <p class={`remark ${problem.severity}`}>{problem.message}</p>}
            {row.masked && <p class="remark quiet">{t('Credentials in this file are masked.')}</p>}
            {children.length > 0 && <Tree rows={children} colours={colours} send={send} />}
          </li>
        )
      })}
    </ul>
  )
}
