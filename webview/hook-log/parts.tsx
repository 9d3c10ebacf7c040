import type { ComponentChildren, JSX } from 'preact'
import { aftermath, decisionLabel, toneOf, type Tone } from '../../dsh-plugin/core/hook-log/format.ts'
import type { Row } from '../../dsh-plugin/core/hook-log/index.ts'

export const TONE_ICONS: Record<Tone, string> = {
  plain: 'dash',
  passed: 'check',
  asked: 'question',
  warning: 'warning',
  denied: 'circle-slash',
}

export const Icon = ({ name, label }: { name: string; label?: string }): JSX.Element =>
  label ? (
    <i class={`codicon codicon-${name}`} role="img" aria-label={label} title={label} />
  ) : (
    <i class={`codicon codicon-${name}`} aria-hidden="true" />
  )

interface ActionProps {
  icon: string
  label: string
  onClick: () => void
  /** Shows the label beside the icon, with this as the tooltip. */
  hint?: string
}

export const Action = ({ icon, label, hint, onClick }: ActionProps): JSX.Element => (
  <button class="action" title={hint ?? label} aria-label={label} onClick={onClick}>
    <Icon name={icon} />
    {hint && <span>{label}</span>}
  </button>
)

export function Decision({ row }: { row: Row }): JSX.Element {
  const tone = toneOf(row)
  const after = aftermath(row)
  return (
    <span class={`decision ${tone}`}>
      <Icon name={TONE_ICONS[tone]} />
      <span>{decisionLabel(row)}</span>
      {after && (
        <span class="after" title={after}>
          {after}
        </span>
      )}
    </span>
  )
}

/** Reasons quote commands in backticks. Both kinds of piece stay text. */
export const WithCode = ({ text }: { text: string }): JSX.Element => (
  <>{text.split(/`([^`\n]+)`/).map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>
)

interface MessageProps {
  icon: string
  text: string
  children?: ComponentChildren
}

export const Notice = ({ icon, tone, text, children }: MessageProps & { tone: Tone }): JSX.Element => (
  <div class={`notice ${tone}`} role="status">
    <Icon name={icon} />
    <p>
      <WithCode text={text} /> {children}
    </p>
  </div>
)

export const Empty = ({ icon, text, children }: MessageProps): JSX.Element => (
  <div class="empty" role="status">
    <Icon name={icon} />
    <p>{text}</p>
    {children}
  </div>
)
