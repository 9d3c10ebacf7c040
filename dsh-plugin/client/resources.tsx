import type { VNode } from 'preact'
import type { Overview, SkillKind } from '../core/practice/index.ts'
import { t } from '../core/text/index.ts'
import { inLanguage } from './language.ts'
import { Section } from './parts.tsx'

export function Resources({ skills, practice }: Overview): VNode {
  const groups: [SkillKind, string][] = [
    ['skill', t('Skills')],
    ['prompt', t('Prompts, typed as /name')],
    ['persona', t('Personas for subagents')],
    ['rule', t('Rules loaded on demand')],
    ['context', t('Working contexts')],
  ]
  return (
    <Section title={t('Bundled resources')}>
      {!practice.skills && <p role="alert">{t('Agents are offered none of these, since practice.skills is off.')}</p>}
      {groups.map(([kind, title]) => {
        const members = skills.filter((skill) => skill.kind === kind)
        return (
          <details open={kind === 'skill'}>
            <summary>
              {title} <span class="badge">{members.length}</span>
            </summary>
            <dl>
              {members.map(({ name, description }) => (
                <>
                  <dt>
                    <code>{kind === 'prompt' ? `/${name}` : name}</code>
                  </dt>
                  <dd>{inLanguage(description)}</dd>
                </>
              ))}
            </dl>
          </details>
        )
      })}
    </Section>
  )
}

export function Limits(): VNode {
  return (
    <Section title={t('Known limits')}>
      <ul class="limits">
        <li>{t("The guard's rules can be changed only in the editor or the settings file, never on this page.")}</li>
        <li>
          {t(
            'The guard stops accidents; it is no sandbox. It cannot see what run_code or an MCP server does by itself.',
          )}
        </li>
        <li>{t("This page shows your general settings. A project's own may differ.")}</li>
        <li>{t('A skill of yours with the same name is used instead of a bundled one.')}</li>
        <li>
          {t(
            "A message that starts with /plan enters DSH's plan mode. For Bridle's prompt, put /plan after some words.",
          )}
        </li>
      </ul>
    </Section>
  )
}
