import type { JSX } from 'preact'
import { useLayoutEffect, useState } from 'preact/hooks'
import type { Verdict } from '../../dsh-plugin/core/guard/index.ts'
import {
  approvalLabel,
  explainGap,
  formatDuration,
  formatMoment,
  isAsk,
  isDenial,
  remarksOn,
  toneOf,
} from '../../dsh-plugin/core/hook-log/format.ts'
import type { Details, Row } from '../../dsh-plugin/core/hook-log/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { editor, useMessages } from './editor.ts'
import type { RowAction } from './messages.ts'
import { Action, Decision, Icon, Notice, TONE_ICONS, WithCode } from './parts.tsx'
import { FileLink } from './table-row.tsx'
import { focusTable } from './table.tsx'

function Today({ verdict: { decision, rule, reason, dependsOnFiles } }: { verdict: Verdict }): JSX.Element {
  const tone = toneOf({ decision })
  const answers = {
    allow: t("Today's rules allow this call."),
    ask: t("Today's rules ask first ({0}).", rule ?? ''),
    deny: t("Today's rules deny this call ({0}).", rule ?? ''),
  }
  const text = [answers[decision], reason, ...remarksOn({ dependsOnFiles })].filter(Boolean).join(' ')
  return <Notice icon={TONE_ICONS[tone]} tone={tone} text={text} />
}

function Actions({ row, verdict }: { row: Row; verdict?: Verdict }): JSX.Element {
  const send = (type: RowAction | 'replay') => (): void => editor.postMessage({ type, id: row.id })
  // Only our own guard takes exceptions, and an unverified call may not be the one that was made.
  const stopped = verdict ? verdict.decision !== 'allow' : row.source === 'bridle' && (isDenial(row) || isAsk(row))
  return (
    <>
      {row.tool && (
        <Action
          icon="debug-restart"
          label={t('Replay')}
          hint={t("Judge this call by today's rules. Nothing is run.")}
          onClick={send('replay')}
        />
      )}
      {row.tool && stopped && !row.unverified && (
        <>
          <Action
            icon="check"
            label={t('Allow Once')}
            hint={t('Let this exact call through the next time the agent makes it')}
            onClick={send('allowOnce')}
          />
          <Action
            icon="check-all"
            label={t('Always Allow…')}
            hint={t('Review and save a narrow exception')}
            onClick={send('allowAlways')}
          />
        </>
      )}
      {row.session !== undefined && (
        <Action icon="go-to-file" label={t('Show in Its Session')} onClick={send('openSession')} />
      )}
      <Action icon="copy" label={t('Copy')} onClick={send('copy')} />
      <Action icon="checklist" label={t('Create a Task…')} onClick={send('createTask')} />
    </>
  )
}

function Facts({ row }: { row: Row }): JSX.Element {
  const facts = [
    formatMoment(row.time),
    t('Turn {0}', row.turn),
    row.point,
    row.source,
    formatDuration(row.durationMs),
    row.exitCode !== undefined && t('exit {0}', row.exitCode),
    row.approval && t('Approval: {0}', approvalLabel(row.approval)),
  ]
  return <ul class="facts">{facts.map((fact) => fact && <li>{fact}</li>)}</ul>
}

function Call({ row, details: { arguments: members, result } }: { row: Row; details: Details }): JSX.Element {
  return (
    <div class="call">
      <section>
        <h3>
          {t('Arguments')} <span class="aside">{row.tool}</span>
        </h3>
        <dl>
          {members.map(({ name, value }) => (
            <>
              <dt>{name}</dt>
              <dd>{value === row.path ? <FileLink row={row} text={value} /> : <pre>{value}</pre>}</dd>
            </>
          ))}
        </dl>
      </section>
      <section>
        <h3>
          {t('Result')} {row.outcome === 'error' && <span class="aside">{t('error')}</span>}
        </h3>
        {result?.images.map((image) => (
          <img src={image} alt={t('A picture in the result')} />
        ))}
        {result?.text && <pre class="block">{result.text}</pre>}
        {!result?.text && !result?.images.length && (
          <p class="aside">{result ? t('(empty)') : t('No result is recorded.')}</p>
        )}
      </section>
    </div>
  )
}

export function DetailPane({ row, onClose }: { row: Row; onClose: () => void }): JSX.Element {
  const [loaded, setLoaded] = useState<{ id: string; details: Details }>()
  const [judged, setJudged] = useState<{ id: string; verdict: Verdict }>()
  const [large, setLarge] = useState(false)
  useMessages((message) => {
    if (message.type === 'details') setLoaded(message)
    if (message.type === 'verdict') setJudged(message)
  })
  useLayoutEffect(
    () => editor.postMessage({ type: 'details', id: row.id }),
    [row.id, row.decision, row.approval, row.outcome],
  )
  const details = loaded?.id === row.id ? loaded.details : undefined
  const verdict = judged?.id === row.id ? judged.verdict : undefined

  function close(): void {
    onClose()
    focusTable()
  }

  return (
    <aside
      class={large ? 'pane large' : 'pane'}
      aria-label={t('Details')}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <div class="pane-title">
        <h2>
          {row.kind === 'hook' || row.kind === 'call' ? (
            <Decision row={row} />
          ) : (
            <Icon name={row.gap ? 'debug-disconnect' : 'fold'} />
          )}
          <span class="name">
            {row.gap ? t('Gap') : row.kind === 'compaction' ? t('Context compacted') : (row.hook ?? row.tool)}
          </span>
        </h2>
        {(row.kind === 'hook' || row.kind === 'call') && <Actions row={row} verdict={verdict} />}
        <span class="divider" />
        <Action
          icon={large ? 'screen-normal' : 'screen-full'}
          label={large ? t('Restore Size') : t('Maximize')}
          onClick={() => setLarge(!large)}
        />
        <Action icon="close" label={t('Close')} onClick={close} />
      </div>
      <div class="pane-body" key={row.id} tabIndex={0}>
        <Facts row={row} />
        {verdict && <Today verdict={verdict} />}
        {row.gap && <Notice icon="warning" tone="warning" text={explainGap(row.gap)} />}
        {remarksOn(row).map((remark) => (
          <Notice icon={row.warning ? 'warning' : 'info'} tone={row.warning ? 'warning' : 'asked'} text={remark} />
        ))}
        {row.reason && (
          <blockquote class={toneOf(row)}>
            <WithCode text={row.reason} />
          </blockquote>
        )}
        {details && row.callId !== undefined && <Call row={row} details={details} />}
        {details && details.records.length > 0 && (
          <details>
            <summary>
              <Icon name="chevron-right" /> {t('Raw records')} <span class="aside">{details.records.length}</span>
            </summary>
            {details.records.map((record) => (
              <pre class="block">{record}</pre>
            ))}
          </details>
        )}
      </div>
    </aside>
  )
}
