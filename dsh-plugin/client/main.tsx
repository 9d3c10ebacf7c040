// The Settings page's entry in DSH's web UI. The host's React gives it one element, and Preact fills that.
import { render } from 'preact'
import { connect, type Connection } from './connection.ts'
import { Page } from './page.tsx'

interface ClientContext {
  connection: Connection
  slots: {
    inject(slot: string, register: () => unknown): void
    register(
      options: { name: string; id: string; order: number; label: () => string },
      component: () => unknown,
    ): unknown
  }
}

interface HostReact {
  createElement(tag: string, props: object): unknown
}

declare const __ModuleLoader__: {
  load(module: { id: string; factory(require: (id: 'react') => HostReact): object }): void
}

const SLOT = 'settings.section'

function addSection(ctx: ClientContext, react: HostReact): void {
  const ask = connect(ctx.connection)
  let mounted: Element | null = null
  function mount(element: Element | null): void {
    if (mounted) render(null, mounted)
    mounted = element
    if (element) render(<Page ask={ask} />, element)
  }
  const section = { name: SLOT, id: 'dsh-bridle', order: 90, label: () => 'DSH Bridle' }
  ctx.slots.inject(SLOT, () => ctx.slots.register(section, () => react.createElement('div', { ref: mount })))
}

__ModuleLoader__.load({
  id: 'dsh-bridle',
  factory: (require) => ({
    inject: ['slots', 'connection'],
    apply: (ctx: ClientContext) => addSection(ctx, require('react')),
  }),
})
