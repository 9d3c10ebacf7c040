import type { ComponentChild, ComponentChildren } from 'preact'
import {
  ageOf,
  describeChange,
  fieldLabel,
  holderNote,
  isMine,
  priorityLabel,
  projectName,
  shortName,
  stageLabel,
  stageOf,
} from '../../dsh-plugin/core/relay/format.ts'
import type { HistoryEntry, Task, TaskDetails } from '../../dsh-plugin/core/relay/index.ts'
import { t } from '../../dsh-plugin/core/text/index.ts'
import type { CommandName } from './messages.ts'

type Run = (name: CommandName, taskId?: string) => void

/** The usual next step comes first. */
function actionsOf(task: Task): [CommandName, string][] {
  const labels = {
    claim: t('Claim'),
    runInDsh: t('Run in DSH'),
    finish: t('Finish…'),
    release: t('Release'),
    forceRelease: t('Force Release'),
    reopen: t('Reopen'),
    restore: t('Restore'),
    edit: t('Edit'),
    setDependencies: t('Dependencies…'),
    delete: t('Delete'),
  }
  const names: Record<string, (keyof typeof labels)[]> = {
    mine: ['finish', 'runInDsh', 'release', 'edit', 'delete'],
    ready: ['claim', 'runInDsh', 'finish', 'edit', 'setDependencies', 'delete'],
    blocked: ['setDependencies', 'finish', 'edit', 'delete'],
    claimed: ['edit', 'forceRelease'],
    stale: ['claim', 'runInDsh', 'forceRelease', 'edit'],
    done: ['reopen', 'edit', 'delete'],
    deleted: ['restore'],
  }
  return names[isMine(task) ? 'mine' : stageOf(task)]!.map((name) => [name, labels[name]])
}

const Link = ({ onClick, children }: { onClick: () => void; children: ComponentChildren }): ComponentChild => (
  <button class="link" onClick={onClick}>
    {children}
  </button>
)

function Facts({ task, run }: { task: Task; run: Run }): ComponentChild {
  const hookLog = task.claimedByAgent && <Link onClick={() => run('openHookLog')}>{t('Hook log')}</Link>
  const source = task.link && `${task.link.file.split(/[\\/]/).at(-1)}:${task.link.line}`
  const facts: [string, ComponentChild][] = [
    [fieldLabel('priority'), <Link onClick={() => run('setPriority')}>{priorityLabel(task.priority)}</Link>],
    [t('Holder'), task.claimedBy && [holderNote(task), hookLog && ' · ', hookLog]],
    [fieldLabel('project'), <Link onClick={() => run('assignProject')}>{projectName(task.project)}</Link>],
    [fieldLabel('tags'), task.tags.join(', ')],
    [t('Source'), source && <Link onClick={() => run('openSource')}>{source}</Link>],
    [t('Created'), `${shortName(task.sourceSession)} · ${ageOf(task.createdAt)}`],
  ]
  return <dl>{facts.flatMap(([name, value]) => (value ? [<dt>{name}</dt>, <dd>{value}</dd>] : []))}</dl>
}

const Stage = ({ task }: { task: Task }): ComponentChild => (
  <span class={`stage ${stageOf(task)}`}>{stageLabel(stageOf(task))}</span>
)

function Change({ entry }: { entry: HistoryEntry }): ComponentChild {
  const { what, text } = describeChange(entry)
  return (
    <li>
      <time class="quiet" dateTime={entry.at}>
        {new Date(entry.at).toLocaleString(document.documentElement.lang)}
      </time>
      <div>
        <b title={entry.by}>{shortName(entry.by)}</b> {what}
        {text && <p class="text">{text}</p>}
      </div>
    </li>
  )
}

export function TaskPage({ details, run }: { details: TaskDetails; run: Run }): ComponentChild {
  const { task, history, dependencies, dependents } = details
  const paragraph = (text: string | null) => text && <p class="text">{text}</p>
  const related = (tasks: Task[]) =>
    tasks.length > 0 && (
      <ul>
        {tasks.map((other) => (
          <li>
            <Stage task={other} /> <Link onClick={() => run('open', other.id)}>{other.title}</Link>
          </li>
        ))}
      </ul>
    )
  const sections: [string, ComponentChild][] = [
    [fieldLabel('description'), paragraph(task.description)],
    [t('Result'), paragraph(task.result)],
    [fieldLabel('dependsOn'), related(dependencies)],
    [t('Needed by'), related(dependents)],
    [
      t('History'),
      <ol>
        {history.toReversed().map((entry) => (
          <Change entry={entry} />
        ))}
      </ol>,
    ],
  ]

  return (
    <main>
      <h1>{task.title}</h1>
      <p>
        <Stage task={task} /> <span class="quiet">{task.id}</span>
      </p>
      <div class="actions">
        {actionsOf(task).map(([name, label], index) => (
          <button key={name} class={index ? '' : 'primary'} onClick={() => run(name)}>
            {label}
          </button>
        ))}
      </div>
      <Facts task={task} run={run} />
      {sections.flatMap(([name, body]) => (body ? [<h2>{name}</h2>, body] : []))}
    </main>
  )
}
