import { render, type ComponentChild } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { ageOf, projectName } from '../../dsh-plugin/core/relay/format.ts'
import type { Handoff } from '../../dsh-plugin/core/relay/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import { connect } from '../shared/bridge.ts'
import { EditForm, type Drafts } from './edit-form.tsx'
import type { Content, FromPage, ToPage } from './messages.ts'
import './style.css'
import { TaskPage } from './task-page.tsx'

const bridge = connect<ToPage, FromPage>()

function HandoffPage({ handoff }: { handoff: Handoff }): ComponentChild {
  const { sessionId, updatedAt, project, openTasks, summary } = handoff
  return (
    <main>
      <h1>{t('Handoff from {0}', sessionId)}</h1>
      <p class="quiet">{[ageOf(updatedAt), projectName(project), t('Open tasks then: {0}', openTasks)].join(' · ')}</p>
      <p class="text">{summary}</p>
    </main>
  )
}

function App(): ComponentChild {
  const [content, setContent] = useState<Content>()
  // Opening another task must not lose a half-written edit.
  const [drafts, setDrafts] = useState<Drafts>({})
  useEffect(() => {
    const stop = bridge.onMessage((message) => {
      if ('content' in message) return setContent(message.content)
      const { edit, problem } = message
      setDrafts(({ [edit]: draft, ...rest }) => (message.open ? { ...rest, [edit]: { ...draft, problem } } : rest))
    })
    bridge.postMessage({ type: 'ready' })
    return stop
  }, [])

  if (!content) return null
  if ('problem' in content) return <p role="alert">{content.problem}</p>
  if ('handoff' in content) return <HandoffPage handoff={content.handoff} />
  const { task } = content.details
  const draft = drafts[task.id]
  return draft && Object.hasOwn(drafts, task.id) ? (
    <EditForm
      key={task.id}
      task={task}
      draft={draft}
      onChange={(changed) => setDrafts((all) => ({ ...all, [task.id]: { ...all[task.id], ...changed } }))}
      onSave={(fields) => bridge.postMessage({ type: 'save', taskId: task.id, fields })}
      onCancel={() => setDrafts(({ [task.id]: _dropped, ...rest }) => rest)}
    />
  ) : (
    <TaskPage
      details={content.details}
      run={(name, taskId = task.id) => bridge.postMessage({ type: 'command', name, taskId })}
    />
  )
}

render(<App />, document.getElementById('root')!)
