import type { ComponentChildren, VNode } from 'preact'

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  )
}

/** A name with a line of explanation, and its state or control at the far end. */
export function Row(props: { name: ComponentChildren; note?: ComponentChildren; children?: ComponentChildren }): VNode {
  return (
    <li class="row">
      <div>
        {props.name}
        {props.note && <p class="note">{props.note}</p>}
      </div>
      {props.children}
    </li>
  )
}

export interface State {
  tone: 'good' | 'warn' | 'bad' | 'idle'
  label: string
}

export function Badge({ tone, label }: State): VNode {
  return <span class={`badge ${tone}`}>{label}</span>
}
