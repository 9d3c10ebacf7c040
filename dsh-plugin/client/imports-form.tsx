import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { ImportEdit, Overview } from '../core/practice/index.ts'
import { errorMessage, formatBytes, t } from '../core/text/index.ts'
import { Row, Section } from './parts.tsx'

type Saved = Overview['imports']
type Budget = Exclude<keyof Saved, 'injectOn'>
type Occasion = Saved['injectOn'][number]

export function ImportsForm({ saved, save }: { saved: Saved; save: (edit: ImportEdit) => Promise<void> }): VNode {
  // Only what the user touched is sent, so a change made elsewhere meanwhile survives.
  const [typed, setTyped] = useState<Partial<Record<Budget, string>>>({})
  const [ticked, setTicked] = useState<Occasion[]>()
  const [outcome, setOutcome] = useState<'saved' | { failure: string }>()
  const injectOn = ticked ?? saved.injectOn
  const changed = ticked !== undefined || Object.keys(typed).length > 0

  function submit(event: Event): void {
    event.preventDefault()
    const budgets = Object.fromEntries(Object.entries(typed).map(([key, text]) => [key, Number(text)]))
    save({ ...budgets, injectOn: ticked }).then(
      () => (setTyped({}), setTicked(undefined), setOutcome('saved')),
      (error) => setOutcome({ failure: errorMessage(error) }),
    )
  }

  const budget = (key: Budget, title: string, note: (value: number) => string): VNode => (
    <Row name={<label for={`bridle-${key}`}>{title}</label>} note={note(Number(typed[key] ?? saved[key]))}>
      <input
        id={`bridle-${key}`}
        type="number"
        min={0}
        required
        value={typed[key] ?? saved[key]}
        onInput={({ currentTarget }) => setTyped({ ...typed, [key]: currentTarget.value })}
      />
    </Row>
  )
  const occasion = (name: Occasion, title: string): VNode => (
    <label>
      <input
        type="checkbox"
        checked={injectOn.includes(name)}
        onChange={() =>
          setTicked(injectOn.includes(name) ? injectOn.filter((one) => one !== name) : [...injectOn, name])
        }
      />
      {title}
    </label>
  )

  return (
    <Section title={t('Imports in AGENTS.md')}>
      <form onSubmit={submit}>
        <ul>
          {budget('maxTotalBytes', t('Bytes in all'), (bytes) =>
            t('A file that does not fit in {0} is skipped.', formatBytes(bytes)),
          )}
          {budget('maxFileBytes', t('Bytes per file'), (bytes) => t('A file over {0} is cut.', formatBytes(bytes)))}
          {budget('maxDepth', t('Import depth'), () => t('How far imports within imports are followed.'))}
          <Row name={t('When to add')}>
            <div class="choices" role="group" aria-label={t('When to add')}>
              {occasion('startup', t('At start'))}
              {occasion('resume', t('At resume'))}
              {occasion('clear', t('At clear'))}
              {occasion('compact', t('At compaction'))}
            </div>
          </Row>
        </ul>
        <div class="actions">
          {typeof outcome === 'object' && <p role="alert">{t('Not saved: {0}', outcome.failure)}</p>}
          <span class="note" role="status">
            {outcome === 'saved' && !changed && t('Saved. No restart is needed.')}
          </span>
          <button type="submit" disabled={!changed}>
            {t('Save changes')}
          </button>
        </div>
      </form>
    </Section>
  )
}
