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
