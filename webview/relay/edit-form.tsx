import type { ComponentChild } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import { fieldLabel, PRIORITIES, priorityLabel, splitList } from '../../dsh-plugin/core/relay/format.ts'
import type { Priority, Task, TaskFields } from '../../dsh-plugin/core/relay/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'

/** Only the fields that the user touched, so that saving undoes nobody else's change. */
interface Draft {
  title?: string
  description?: string
  priority?: Priority
  tags?: string
  problem?: string
}

export type Drafts = Record<string, Draft>

interface Props {
  task: Task
  draft: Draft
  onChange: (changed: Draft) => void
  onSave: (fields: Partial<TaskFields>) => void
  onCancel: () => void
}

export function EditForm({ task, draft, onChange, onSave, onCancel }: Props): ComponentChild {
  const first = useRef<HTMLInputElement>(null)
  useEffect(() => first.current?.focus(), [])
  const bound = (field: Exclude<keyof Draft, 'problem'>) => ({
    value: draft[field] ?? [task[field]].flat().join(', '),
    onInput: (event: { currentTarget: { value: string } }) => onChange({ [field]: event.currentTarget.value }),
  })
  function save(event: Event): void {
    event.preventDefault()
    const { title, description, priority, tags } = draft
    onSave({ title, description, priority, tags: tags === undefined ? undefined : splitList(tags) })
  }

  return (
    <main>
      <form onSubmit={save}>
        <label>
          {fieldLabel('title')}
          <input ref={first} {...bound('title')} />
        </label>
        <label>
          {fieldLabel('description')}
          <textarea rows={12} {...bound('description')} />
        </label>
        <label>
          {fieldLabel('priority')}
          <select {...bound('priority')}>
            {PRIORITIES.map((priority) => (
              <option value={priority}>{priorityLabel(priority)}</option>
            ))}
          </select>
        </label>
        <label>
          {fieldLabel('tags')}
          <input placeholder={t('tags, separated by commas')} {...bound('tags')} />
        </label>
        {draft.problem && <p role="alert">{draft.problem}</p>}
        <div class="actions">
          <button class="primary">{t('Save')}</button>
          <button type="button" onClick={onCancel}>
            {t('Cancel')}
          </button>
        </div>
      </form>
    </main>
  )
}
