// DSH's published hook bridges predate both hosts. This plugin runs them unchanged, and gives them
// back the three host members that were renamed since.
import * as claudeCode from '@deepseek-ai/dsh-hooks-claude-code'
import * as codex from '@deepseek-ai/dsh-hooks-codex'

export const inject = ['shell']

export function apply(ctx, { dialect, configPath }) {
  const shell = {
    resolve: (request) => ctx.shell.resolve(request),
    run: async (spec) => (ctx.shell.run ? ctx.shell.run(spec) : (await ctx.shell.execute(spec)).result()),
  }
  const on = (name, listener) =>
    ctx.on(name, (subject, ...rest) => {
      const session = subject.agent?.session
      if (session && !('events' in session))
        Object.defineProperty(session, 'events', { get: () => session.snapshotEvents() })
      return listener(subject, ...rest)
    })
  const bridge = dialect === 'codex' ? codex : claudeCode
  const host = { shell, bash: shell, on, logger: ctx.logger, get: (name) => ctx.get(name) }
  bridge.apply({ ...host, effect: (...args) => ctx.effect(...args) }, { configPath })
}
