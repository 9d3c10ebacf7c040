import type { VNode } from 'preact'
import type { Overview } from '../core/practice/index.ts'
import type { FeatureName, FeatureState } from '../core/status/index.ts'
import { t } from '../core/text/index.ts'
import { Badge, Section, type State } from './parts.tsx'

export function stateOf(feature: FeatureState | undefined, switchedOn = true): State {
  if (!feature) return { tone: 'warn', label: t('Not reported') }
  if (feature.state === 'failed') return { tone: 'bad', label: t('Has failed') }
  return feature.state === 'active' && switchedOn
    ? { tone: 'good', label: t('Switched on') }
    : { tone: 'idle', label: t('Switched off') }
}

export function Features({ features, error }: Overview): VNode {
  const titles: Record<FeatureName, string> = {
    guard: t('Guard'),
    cards: t('Rule cards'),
    imports: t('Imports'),
    relay: t('Task relay'),
    search: t('File search'),
    practice: t('Rules and skills'),
  }
  const shown = Object.entries(titles).map(([name, title]) => ({ title, feature: features[name as FeatureName] }))
  return (
    <Section title={t('Features')}>
      <ul class="tiles">
        {shown.map(({ title, feature }) => (
          <li>
            {title} <Badge {...stateOf(feature)} />
          </li>
        ))}
      </ul>
      {shown.map(
        ({ title, feature }) => feature?.state === 'failed' && <p role="alert">{`${title}: ${feature.error}`}</p>,
      )}
      {error && <p role="alert">{error}</p>}
    </Section>
  )
}
