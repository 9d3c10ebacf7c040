import type { JSX } from 'preact'
import { activityOf, explainUnguarded, formatMoment } from '../../dsh-plugin/core/hook-log/format.ts'
import type { About, Filter } from '../../dsh-plugin/core/hook-log/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { editor } from './editor.ts'
import type { View } from './messages.ts'
import { Action, Icon, Notice } from './parts.tsx'

const toolCalls = (count: number): string => (count === 1 ? t('1 tool call') : t('{0} tool calls', count))

function factsOf({ about, counts }: View): (string | undefined)[] {
  if (about.kind === 'audit')
    return [
      toolCalls(about.calls),
      about.sessions === 1 ? t('1 session without the guard') : t('{0} sessions without the guard', about.sessions),
      t('Judged without running them'),
    ]
  const { header, partial } = about
  return [
    header && formatMoment(header.createdAt).slice(0, -3),
    partial ? undefined : toolCalls(counts.calls),
    partial ? undefined : counts.hooks === 1 ? t('1 hook run') : t('{0} hook runs', counts.hooks),
    header?.parentSession && (header.isSubagent ? t('Subagent') : t('Fork, without the inherited history')),
    header?.cwd,
  ]
}

function State({ about }: { about: About }): JSX.Element | null {
  if (about.partial)
    return (
      <span class="state">
        <Icon name="loading codicon-modifier-spin" /> {about.kind === 'log' ? t('Reading older rows…') : t('Reading…')}
      </span>
    )
  if (about.kind !== 'log' || activityOf(about) === 'ended') return null
  return (
    <span class="state passed">
      <Icon name="circle-filled" /> {t('Live')}
    </span>
  )
}

interface Props {
  view: View
  filter: Filter
  showOnly: (only: Filter['only']) => void
}

function Notices({ view: { about, counts }, filter, showOnly }: Props): JSX.Element | null {
  if (about.partial) return null
  if (about.kind === 'audit')
    return about.unreadable ? (
      <Notice
        icon="warning"
        tone="warning"
        text={t('Some logs could not be read in full ({0}), so calls may be missing.', about.unreadable)}
      />
    ) : null
  const unguarded = explainUnguarded(about.unguardedCalls)
  return (
    <>
      {activityOf(about) === 'waiting' && (
        <Notice
          icon="bell-dot"
          tone="asked"
          text={t('The agent is waiting for your approval of {0}. Answer it in DSH.', about.waitingFor ?? '')}
        />
      )}
      {unguarded && (
        <Notice icon="unlock" tone="warning" text={unguarded}>
          <button class="link" onClick={() => editor.postMessage({ type: 'audit' })}>
            {t("See what today's rules would have stopped")}
          </button>
        </Notice>
      )}
      {counts.warnings > 0 && (
        <Notice
          icon="warning"
          tone="warning"
          text={
            counts.warnings === 1
              ? t('A hook went wrong and stopped nothing.')
              : t('{0} hook runs went wrong and stopped nothing.', counts.warnings)
          }
        >
          {filter.only !== 'warnings' && (
            <button class="link" onClick={() => showOnly('warnings')}>
              {t('Show silent failures')}
            </button>
          )}
        </Notice>
      )}
      {counts.gaps > 0 && (
        <Notice
          icon="debug-disconnect"
          tone="warning"
          text={t('Parts of this log cannot be read. The table shows each as a gap.')}
        />
      )}
    </>
  )
}

export function Header(props: Props): JSX.Element {
  const { view, filter } = props
  const { about } = view
  const title =
    about.kind === 'audit'
      ? t("What today's guard would have stopped")
      : (about.title ?? about.header?.id ?? t('Hook Log'))
  return (
    <>
      <header>
        <h1 title={title}>{title}</h1>
        <State about={about} />
        <ul class="facts">{factsOf(view).map((fact) => fact && <li title={fact}>{fact}</li>)}</ul>
        <Action
          icon="export"
          label={t('Export…')}
          hint={t('Save the rows that pass the filters, as JSON lines')}
          onClick={() => editor.postMessage({ type: 'export', filter })}
        />
      </header>
      <Notices {...props} />
    </>
  )
}
