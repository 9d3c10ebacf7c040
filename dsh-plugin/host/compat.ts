// Everything that differs between DSH versions. Features are detected; product versions are never compared.
import { randomUUID } from 'node:crypto'
import { basename } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Context, Message, Session } from './dsh-api.ts'

/**
 * A message from the plugin `name`, with exactly the members that survive resume and a log upgrade.
 * Each log format fails on the other's `source` shape, and on any extra member.
 */
export function pluginMessage(session: Session, name: string, text: string): Message {
  const source = session.header.version >= 4 ? { kind: `plugin:${name}` } : { kind: 'plugin', plugin: name }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}

export const isFromPlugin = ({ source }: Message, name: string): boolean =>
  source?.kind === `plugin:${name}` || (source?.kind === 'plugin' && source.plugin === name)

export const messageText = (message: Pick<Message, 'content'>): string =>
  message.content.map((block) => block.text ?? '').join('')

/** Where the session's tools run now. From 0.2.1 it can move away from `header.cwd`, which stays the project. */
export function currentDirectory(ctx: Context, session: Session): string | undefined {
  return ctx.get<{ get(session: Session): string }>('workingDirectory')?.get(session) ?? session.header.cwd
}

export const profileName = (ctx: Context): string => (ctx.baseUrl ? basename(fileURLToPath(ctx.baseUrl)) : 'unknown')

/** Whether a message is the summary that compaction leaves in place of earlier history. */
export const isCompactionSummary = (message: Message): boolean =>
  message.source?.kind === 'compact-checkpoint' || isFromPlugin(message, 'compact')

export interface AgentPresets {
  read?(id: string): Promise<string>
  readDocument?(id: string): Promise<{ content: string }>
  register?: unknown
}

/** From 0.1.7 a preset is a row of the profile; before, it is a folder. */
export const presetsAreRows = (presets: AgentPresets): boolean => typeof presets.register === 'function'

/** A preset's rows as YAML; undefined when DSH has no such preset. */
export const readPreset = (presets: AgentPresets, id: string): Promise<string | undefined> =>
  Promise.resolve(presets.readDocument?.(id).then(({ content }) => content) ?? presets.read?.(id)).catch(
    () => undefined,
  )

export interface Connection {
  fetch?: { register(route: object): unknown }
  rpc: { handle(channel: string, handler: (method: string, payload: unknown) => unknown, options: object): unknown }
}

/**
 * Answers the web UI's calls to `name` behind DSH's Host and Origin checks, which a plain `webServer` route lacks.
 * Their channel is `/api` on 0.2, and `/<name>` on rc.8.
 */
export function serveBehindFence(
  connection: Connection,
  name: string,
  answer: (payload: unknown) => Promise<unknown>,
): void {
  const respond = async (payload: unknown) => ({ ok: true, value: await answer(payload) })
  if (!connection.fetch)
    return void connection.rpc.handle(`/${name}`, (_method, payload) => respond(payload), { authority: 'loopback' })
  connection.fetch.register({
    path: `/api/${name}`,
    methods: ['POST'],
    requestBody: 'buffered',
    async fetch(request: Request) {
      const call = await request.json().catch(() => undefined)
      if (call?.type !== 'client-request') return new Response('Expected a client-request.', { status: 400 })
      return Response.json({ type: 'server-response', rpcId: call.rpcId, result: await respond(call.payload) })
    },
  })
}
