import type { VNode } from 'preact'
import type { Overview } from '../core/practice/index.ts'
import { formatBytes, t } from '../core/text/index.ts'
import { stateOf } from './features.tsx'
import { inLanguage } from './language.ts'
import { Badge, Row, Section, type State } from './parts.tsx'

function modeOf(mode: string): State {
  if (mode === 'deny') return { tone: 'good', label: t('Denies') }
  return mode === 'ask' ? { tone: 'warn', label: t('Asks first') } : { tone: 'idle', label: t('Switched off') }
}

const problemsOf = (files: { name: string; problem?: string }[]): VNode[] =>
  files.flatMap(({ name, problem }) => (problem ? <p role="alert">{t('{0} is left out: {1}', name, problem)}</p> : []))

export function HookPoints(overview: Overview): VNode {
  const { features, cards, practice, userRules } = overview
  const hook = (name: string, note: string, state: State): VNode => (
    <Row name={name} note={note}>
      <Badge {...state} />
    </Row>
  )
  // This page is served by the same feature, so a failure of one part has not stopped the others.
  const layer = (switchedOn: boolean): State => stateOf({ state: 'active' }, switchedOn)
  const guardMode = (mode: string): State =>
    features.guard?.state === 'active' ? modeOf(mode) : stateOf(features.guard)
  return (
    <Section title={t('Hook points')}>
      <h4>
        {t('Before a shell or file tool runs')} <code>PreToolUse</code>
      </h4>
      <ul>
        {overview.guardRules.map(({ name, mode, doc }) => (
          <Row name={<code>{name}</code>} note={inLanguage(doc)}>
            <Badge {...guardMode(mode)} />
          </Row>
        ))}
        {overview.commandRules.map(({ name, prefix, mode }) => (
          <Row name={<code>{name}</code>} note={t('Your rule for commands that start with: {0}', prefix)}>
            <Badge {...guardMode(mode)} />
          </Row>
        ))}
      </ul>
      {overview.exceptionCount > 0 && (
        <p class="note">{t('Exceptions that you have added: {0}', overview.exceptionCount)}</p>
      )}
      <h4>
        {t('After a tool has run')} <code>PostToolUse</code>
      </h4>
      <p class="note">{t('Rule cards give advice beside the call that they concern.')}</p>
      <ul class="tiles">
        {cards.map(({ name, on }) => (
          <li>
            <code>{name}</code> <Badge {...stateOf(features.cards, on)} />
          </li>
        ))}
      </ul>
      {problemsOf(cards)}
      <h4>{t('Before a model step')}</h4>
      <ul>
        {hook(
          t('Rule kernel'),
          t('{0} of working rules, for every agent and subagent.', formatBytes(overview.kernelBytes)),
          layer(practice.kernel),
        )}
        {hook(
          t('Rule digest'),
          t(
            'A reminder of {0} with a prompt, after each {1} of conversation.',
            formatBytes(overview.digestBytes),
            formatBytes(practice.digestAfterBytes),
          ),
          layer(practice.kernel && practice.digest),
        )}
        {hook(
          t('Your rule files'),
          t('Files in {0}: {1}', userRules.folder, userRules.files.length),
          layer(practice.userRules),
        )}
      </ul>
      {problemsOf(userRules.files)}
      <h4>{t('At compaction and session end')}</h4>
      <ul>
        {hook(
          t('Memory notes'),
          t('One line in sessions/memory, naming session and project.'),
          layer(practice.memoryNotes),
        )}
      </ul>
    </Section>
  )
}
